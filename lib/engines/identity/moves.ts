import { type CodeTest, pathKey, type TestFile } from "@/lib/formats/test-code/model";
import { groupBy } from "../collections";

export interface FileVersion {
  path: string;
  text: string;
  model: TestFile;
}

/** A file on the two sides of a commit. Their paths differ where git saw it move. */
export interface FileChange {
  before: FileVersion | null;
  after: FileVersion | null;
}

export const testKey = (path: string, test: CodeTest): string => `${path}\0${pathKey(test)}`;

/** What one commit did to tests. */
export interface Moves {
  /** By file, the tests whose names are gone, each with the key of the test that it became, if any. */
  departures: { path: string; model: TestFile; successors: (string | null)[] }[];
  /** The keys of the tests that it began to skip. */
  skipped: string[];
}

interface Side {
  file: FileVersion;
  test: CodeTest;
  /** The same on both sides of one file's change. */
  change: number;
}

const LEAST_WORDS = 2;
const LEAST_LIKENESS = { retitled: 0.9, sameTitle: 0.6 };
const MOST_COMPARISONS = 2500;

const wordsOf = ({ file, test }: Side): string[] =>
  file.text.slice(test.body.start, test.body.end).match(/[\p{L}\w]+/gu) ?? [];

/** The share of neighbouring words that two bodies have in common. */
function likeness(first: Side, second: Side): number {
  const [ours, theirs] = [first, second].map(
    (side) => new Set(wordsOf(side).map((word, at, words) => `${words[at - 1]} ${word}`)),
  ) as [Set<string>, Set<string>];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size || 1);
}

interface Rule {
  /** Only tests with one key are compared. */
  keyOf(side: Side): string;
  accepts?(old: Side, fresh: Side): boolean;
}

const hasBody = (side: Side): boolean => wordsOf(side).length >= LEAST_WORDS;
const areAlike = (least: number) => (old: Side, fresh: Side) => hasBody(old) && likeness(old, fresh) >= least;

/** The surest first. */
const RULES: Rule[] = [
  { keyOf: ({ change, test }) => `${change} ${pathKey(test)}` },
  { keyOf: ({ test }) => `${test.fingerprint} ${pathKey(test)}` },
  { keyOf: ({ change, test }) => `${change} ${test.fingerprint} ${test.title}` },
  { keyOf: ({ change, test }) => `${change} ${test.fingerprint}`, accepts: hasBody },
  { keyOf: ({ test }) => test.fingerprint, accepts: hasBody },
  { keyOf: ({ test }) => test.title, accepts: areAlike(LEAST_LIKENESS.sameTitle) },
  { keyOf: ({ change }) => `${change}`, accepts: areAlike(LEAST_LIKENESS.retitled) },
];

/** Two tests are paired only if neither has another that fits as well. */
function pair(gone: Side[], fresh: Side[]): Map<Side, Side> {
  const pairs = new Map<Side, Side>();
  for (const { keyOf, accepts = () => true } of RULES) {
    const taken = new Set(pairs.values());
    const freshByKey = groupBy(
      fresh.filter((side) => !taken.has(side)),
      keyOf,
    );
    for (const [key, olds] of groupBy(
      gone.filter((side) => !pairs.has(side)),
      keyOf,
    )) {
      const news = freshByKey.get(key) ?? [];
      if (olds.length * news.length > MOST_COMPARISONS) continue;
      const fits = olds.flatMap((old) => news.filter((next) => accepts(old, next)).map((next) => ({ old, next })));
      const [byOld, byNext] = [groupBy(fits, ({ old }) => old), groupBy(fits, ({ next }) => next)];
      for (const { old, next } of fits)
        if (byOld.get(old)?.length === 1 && byNext.get(next)?.length === 1) pairs.set(old, next);
    }
  }
  return pairs;
}

export function movesIn(changes: FileChange[]): Moves {
  const keyOf = ({ file, test }: Side): string => testKey(file.path, test);
  const [before, after] = (["before", "after"] as const).map((side) =>
    changes.flatMap(({ [side]: file }, change) => file?.model.tests.map((test) => ({ file, test, change })) ?? []),
  ) as [Side[], Side[]];
  const [oldKeys, newKeys] = [new Set(before.map(keyOf)), new Set(after.map(keyOf))];
  const gone = before.filter((side) => !newKeys.has(keyOf(side)));
  const pairs = pair(
    gone,
    after.filter((side) => !oldKeys.has(keyOf(side))),
  );
  const successorOf = (side: Side): string | null => (pairs.has(side) ? keyOf(pairs.get(side) as Side) : null);
  const wasSkipped = new Set(before.filter(({ test }) => test.skip).map((side) => successorOf(side) ?? keyOf(side)));
  return {
    departures: [...groupBy(gone, ({ file }) => file)].map(([{ path, model }, sides]) => ({
      path,
      model: { ...model, tests: sides.map(({ test }) => test), imports: [], declarations: [] },
      successors: sides.map(successorOf),
    })),
    skipped: after.filter((side) => side.test.skip && !wasSkipped.has(keyOf(side))).map(keyOf),
  };
}
