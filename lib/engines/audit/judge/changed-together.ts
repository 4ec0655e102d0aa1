import { shortCommit } from "@/lib/formats/ids";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { plural } from "@/lib/formats/text";
import { isInTestTree } from "../../harness/reviews/file-class";
import type { TaskFacts } from "../facts";
import type { FlagVerdict, Sighting } from "../flags/finding";
import type { JudgedRow } from "../judgement";

const CODE = /\.(?:[cm]?[jt]sx?|vue|svelte|py|go|java)$/;
const REQUIREMENT = /\b(?:(?:UT|IT|E2E|TC|AC|FR|NFR|REQ|US)-[\w-]*\d+|R\d+|DoD#\d+)\b/;

function standingOf(rows: JudgedRow[]): [FlagVerdict, string] {
  const specific = rows.filter(({ asks }) => !asks);
  if (specific.length === 0) return ["PARTIAL", "The task has no criterion to map its tests to."];
  const gaps = specific.filter(({ verdict }) => verdict !== "covers").length;
  if (gaps > 0) return ["FAIL", `${plural(gaps, "criterion has", "criteria have")} a weak test or none.`];
  return ["NOTE", "Every criterion has a strict test."];
}

/** RF-6, once for a task, since its matrix settles every such commit alike. */
export function findChangedTogether({ commits }: TaskFacts, rows: JudgedRow[]): Sighting[] {
  const together = commits.flatMap(({ commit, message, paths }) => {
    const test = paths.find(testLanguageOf);
    const code = paths.find((path) => CODE.test(path) && !testLanguageOf(path) && !isInTestTree(path));
    return test && code && !REQUIREMENT.test(message) ? { commit, test, code } : [];
  });
  const [first] = together;
  if (!first) return [];
  const [verdict, standing] = standingOf(rows);
  const others =
    together.length > 1 ? `, as ${plural(together.length - 1, "other commit does", "other commits do")}` : "";
  const message = `Commit ${shortCommit(first.commit)} changes ${first.code} and its tests without naming a requirement${others}. ${standing}`;
  return [{ file: first.test, line: 1, test: null, suite: [], message, before: "", after: "", verdict }];
}
