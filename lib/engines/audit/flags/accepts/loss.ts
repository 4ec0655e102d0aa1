import { lastNameOf } from "@/lib/formats/test-code/anatomy/build";
import type { Assertion, DissectedFile, Site } from "@/lib/formats/test-code/anatomy/model";
import type { Span } from "@/lib/formats/test-code/model";
import { afterLast } from "@/lib/formats/text";
import type { Version } from "../change";
import type { Surroundings } from "./surroundings";
import { stepsIn } from "./terms";

/** One test on both sides of a change. */
export interface Survivor {
  before: Version;
  after: Version;
  around: Surroundings;
}

/** One way in which a test accepts more. */
export interface Loss {
  /** A sentence that lacks its subject, which is the test or a helper: "now accepts…". */
  words: string;
  /** The old check, and the new one where there is one. */
  was: Pick<Assertion, "site" | "via">;
  now: Site | null;
  /** It is lost only on some platforms or in some environments. */
  isNote?: boolean;
}

export function siteIn({ path, text }: DissectedFile, { start, end }: Span): Site {
  return { file: path, line: text.slice(0, start).split("\n").length, start, end, text: text.slice(start, end) };
}

/** A check as a reviewer should see it. A bare `t.Fatal` or `fail()` means nothing without the `if` around it. */
export function textOf(site: Site, { file, anatomy }: Version): string {
  if (!/^(?:[\w.]+\.)?(?:Errorf?|Fatalf?|[fF]ail(?:Now)?|panic)\(|^(?:throw|raise)\b/.test(site.text)) return site.text;
  const own = { site: { file: file.path, start: 0, text: file.text }, steps: anatomy.steps };
  for (const { site: home, steps } of [own, ...anatomy.helpers, ...anatomy.fixtures]) {
    if (home.file !== site.file) continue;
    const guard = stepsIn(steps).findLast(
      (step) => step.kind === "branch" && step.steps.some(({ start }) => start === site.start),
    );
    if (guard) return home.text.slice(guard.start - home.start, guard.end - home.start) || site.text;
  }
  return site.text;
}

/** The first call to a helper that one version of a test has and the other lacks. */
export function changedCall(helper: string, { file, anatomy }: Version, other: Version): Site | undefined {
  const otherText = other.file.text.slice(other.anatomy.test.start, other.anatomy.test.end);
  const call = stepsIn(anatomy.steps).find(
    (step) =>
      step.kind === "do" &&
      lastNameOf(step.term) === afterLast(".", helper) &&
      !otherText.includes(file.text.slice(step.start, step.end)),
  );
  return call && siteIn(file, call);
}
