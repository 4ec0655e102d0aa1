import { anyOf, inWords } from "../../harness/high-value/words";
import type { Row } from "../facts";

const FILLER = anyOf(
  "all|every|the|an?|and|or|with|without|no|zero|0|of|for|in|on|at|to|is|are|be|must|should|shall|still|remains?|stays?|continues?|keep",
  "new|existing|full|whole|entire|unit|integration|e2e|end|regressions?|required|target|least|minimum|above|over|than|\\d+|after|changes?",
  "reports?|findings|repo|repository|normal|final|relevant|focused|unmodified|unchanged",
  "pass\\w*|green|succe\\w+|clean\\w*|errors?|warnings?|issues?|failures?|exits?|runs?|gates?|this|task|code|files?|packages?|touched|changed|modified|affected|race|flag|completion|before",
  "tod[oa]s|os|as|de|d[oa]s?|e|com|sem|devem?|passa\\w+|minima|meta|erros|unitarios|integracao",
);
const COMMAND =
  /`(?:make|just|task|mage|npm|pnpm|yarn|bunx?|npx|go|cargo|mvn|gradle|\.\/\w+|pytest|tox|tsc|ruff|golangci-lint|turbo)\b[^`]*`/g;
const SUBJECTS = [
  ["checks", anyOf("(?:make |just )?(?:verify|verification|ci|checks?)")],
  ["tests", anyOf("tests?|testes|suites?|pytest")],
  ["lint", anyOf("lint\\w*|type ?check\\w*|tsc|vet|fmt|format\\w*|ruff")],
  ["build", anyOf("builds?|compil\\w+")],
] as const;
const FLOOR =
  /[>≥+]|\b(?:at least|minim\w+|target|above|over|or (?:more|higher)|reach\w*|meta|pelo menos|acima)\b|% (?:\w+ )?coverage/i;
/** Such as "Affected backend and web tests pass": whichever tests are meant, a run is what shows it. */
const SOME_SUITE_PASSES =
  /^(?:all|the|affected|existing|full)\b[^.;]{0,70}\b(?:tests|suites?|verification gates?) (?:still |must |continue to )?pass(?:es|ing)?\b[^.;]{0,50}\.?$/i;
const PASSING = anyOf(
  "pass\\w*|green|succe\\w+|clean\\w*|(?:no|zero|without|0|sem) (?:\\w+ )?(?:errors|warnings|issues|findings|regressions|erros)|exits? 0",
);

/** What a criterion asks of the runs, if it says nothing that is particular to its task. */
export function askOf(text: string): Row["asks"] {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "");
  const percent = /(?<!\d)(\d+(?:[.,]\d+)?)\s*%/.exec(plain)?.[1];
  const isCoverage = /\b(?:coverage|cobertura)\b[^.;]{0,60}?\d\s*%|%\+?\s+(?:\w+ ){0,2}(?:coverage|cobertura)/i.test(
    plain,
  );
  if (percent && isCoverage && (FLOOR.test(plain) || /^\W*(?:tests? )?co/i.test(plain)))
    return { what: "coverage", percent: Number(percent.replace(",", ".")) };

  const words = inWords(plain);
  const asked = SUBJECTS.filter(([, subject]) => subject.test(words));
  const hasCommand = plain.search(COMMAND) !== -1;
  if (!PASSING.test(words) || (asked.length === 0 && !hasCommand)) return null;
  const rest = inWords(plain.replace(COMMAND, ""))
    .replace(/\b(?:make|just|npm|run|type)\b/g, "")
    .split(" ")
    .filter((word) => word && !FILLER.test(word) && !SUBJECTS.some(([, subject]) => subject.test(word)));
  if (
    !SOME_SUITE_PASSES.test(plain) &&
    rest.length > (hasCommand ? 3 : /^(?:all|existing|tod[oa]s)\b/.test(words) ? 1 : 0)
  )
    return null;
  return { what: asked.length === 1 && asked[0] ? asked[0][0] : "checks" };
}
