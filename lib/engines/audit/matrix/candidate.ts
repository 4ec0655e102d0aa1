import { idsIn } from "@/lib/formats/compozy/mentions";
import type { Layer } from "@/lib/formats/compozy/task";
import { fileNameOf } from "@/lib/formats/file-paths";
import type { Anatomy, DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import { lineStart } from "@/lib/formats/test-code/edit/splice";
import { isInside } from "@/lib/formats/test-code/model";
import { memoize } from "../../collections";
import { layerOf } from "../layer";
import { termsOf } from "./terms";

/** A test that a criterion may be matched to. */
export interface Candidate {
  file: DissectedFile;
  anatomy: Anatomy;
  /** Those inside it, as a Go test has. */
  subtests: Anatomy[];
  source: string;
  /** Its titles and its own text, in which an id may stand. */
  label: string;
  layer: Layer;
  title: Set<string>;
  /** Of its suites' titles and its file's name. */
  context: Set<string>;
  body: Set<string>;
}

export const candidatesIn = memoize((file: DissectedFile): Candidate[] =>
  file.tests.map((anatomy) => {
    const { test } = anatomy;
    const subtests = file.tests.filter((other) => isInside(test, other.test));
    const indent = /^[ \t]*/.exec(file.text.slice(lineStart(file.text, test.start), test.start))?.[0] ?? "";
    const source = indent + file.text.slice(test.start, test.end);
    const own = subtests.reduce(
      (text, { test: { start, end } }) => text.replace(file.text.slice(start, end), ""),
      source,
    );
    const titles = `${test.title} ${test.displayName ?? ""}`;
    const names = [...test.suite, titles].join(" ");
    return {
      ...{ file, anatomy, subtests, source },
      label: `${names} ${idsIn(`${names} ${own}`).join(" ")} ${file.text.slice(test.start, test.body.start)}`,
      layer: layerOf(file, anatomy),
      title: termsOf(titles),
      context: termsOf([...test.suite, fileNameOf(file.path).replace(/\..*/, "")].join(" ")),
      body: termsOf([source, ...anatomy.assertions.map(({ site }) => site.text)].join(" ")),
    };
  }),
);
