import picomatch from "picomatch";
import { holdsVariable } from "../../../checks/steps";
import { memoize } from "../../../collections";
import type { Run, Term, TermKind } from "./model";

const SCRIPT_TEST =
  /(?:[._-](?:test|spec|cy|e2e)|(?:^|\/)test(?:[-.][^/]*)?)\.[cm]?[jt]sx?$|(?:^|\/)(?:__tests__|test)\/[^/]+\.[cm]?[jt]sx?$/;
const TEST_FILES: [tools: RegExp, files: RegExp][] = [
  [/^(?:pytest|unittest)$/, /(?:^|\/)test_[^/]*\.py$|_test\.py$/],
  [/^go$/, /_test\.go$/],
  [/^(?:mvn|gradle)$/, /src\/\w*[tT]est\/.*(?:\/Test[^/]*|Tests?|TestCase|IT)\.(?:java|kt|groovy)$/],
];
const NO_TEST =
  /(?:^|\/)(?:node_modules|vendor|dist|build|(?:__)?fixtures?(?:__)?|testdata|templates?)\/|\/(?:helpers?|utils?|setup|common)\.\w+$/;
/** A change must not be able to stall its own audit with a pattern that backtracks. */
const MAY_STALL = /\)[*+{]|(?:[*+][^*+]*){7}/;
const LONGEST_GLOB = 1000;
const MOST_WILDCARDS = 8;

type Matcher = (path: string) => boolean;

function regexMatcher(pattern: string): Matcher | null {
  try {
    const regex = new RegExp(pattern.replace(/^\^?<rootDir>/, "^"));
    return MAY_STALL.test(pattern) ? null : (path) => regex.test(`/${path}`);
  } catch {
    return null;
  }
}

/** Null for a pattern whose meaning is not known here. A glob may match at any depth, as it does in most runners. */
const matcherOf = memoize(({ value, isRegex }: Term): { matches: Matcher | null } => {
  if (holdsVariable(isRegex ? value.replace(/\$$/, "") : value) || /^%regex|\{\w+\}|\$\{/.test(value))
    return { matches: null };
  if (isRegex) return { matches: regexMatcher(value) };
  const glob = value
    .replace(/^(?:<rootDir>|\.)(?:\/|$)|\/$|\/?\.\.\.$/g, "")
    .replace(/\.(?:class|java)$/, ".*")
    .replace(/^\//, "");
  if (glob.length > LONGEST_GLOB || glob.split(/\*+|\+\(/).length > MOST_WILDCARDS) return { matches: null };
  if (!glob) return { matches: () => true };
  const isAnchored = /^(?:<rootDir>|\.)\//.test(value);
  const stem = isAnchored ? glob : `**/${glob}`;
  return { matches: picomatch([stem, `${stem}/**`, `${stem}.*`], { dot: true }) };
});

const relativeTo = ({ folder }: Run, path: string): string | null =>
  !folder ? path : path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : null;

export function isTestFor({ tool }: Run, path: string): boolean {
  return (TEST_FILES.find(([tools]) => tools.test(tool))?.[1] ?? SCRIPT_TEST).test(path) && !NO_TEST.test(path);
}

export function isMatched(run: Run, term: Term, path: string): boolean {
  const own = relativeTo(run, path);
  return own !== null && (matcherOf(term).matches?.(own) ?? false);
}

function obstacleAmong(terms: Term[], run: Run, path: string): Term | null {
  const ofKind = (wanted: TermKind): Term[] => terms.filter(({ kind }) => kind === wanted);
  const unmet = (some: Term[]): Term | undefined =>
    some.some((term) => !matcherOf(term).matches || isMatched(run, term, path)) ? undefined : some[0];
  return (
    ofKind("exclude").find((term) => isMatched(run, term, path)) ??
    unmet(ofKind("root")) ??
    unmet(ofKind("include")) ??
    null
  );
}

/** One project's exclusion counts unless another names the file, since projects are often only browsers. */
function isRunByProject(project: string, obstacle: Term, run: Run, path: string): boolean {
  const terms = run.terms.filter((term) => (term.project ?? project) === project);
  const namesIt = (term: Term): boolean =>
    term.project === project && /^(?:include|root)$/.test(term.kind) && isMatched(run, term, path);
  return !obstacleAmong(terms, run, path) && (obstacle.kind !== "exclude" || terms.some(namesIt));
}

/** The term that keeps a run from a file, or else whether it is within the run's folder. */
export function obstacleTo(run: Run, path: string): Term | "elsewhere" | null {
  if (relativeTo(run, path) === null) return "elsewhere";
  const obstacle = obstacleAmong(run.terms, run, path);
  return obstacle && run.projects?.some((project) => isRunByProject(project, obstacle, run, path)) ? null : obstacle;
}
