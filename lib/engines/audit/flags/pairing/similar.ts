import { pathKey } from "@/lib/formats/test-code/model";
import { groupBy, unique } from "../../../collections";
import type { Version } from "../change";
import { finerWordsOf, likeness, titleWordsOf, weigherOf } from "./words";

const LEAST_SCORE = 0.6;
/** A word that more new tests than this have finds no candidates, which keeps a large change from comparing all with all. */
const MOST_CANDIDATES_A_WORD = 40;

/** Pairs tests that were both edited and renamed or moved. One with no clear successor is left alone. */
export function likeliestPairs(
  olds: Version[],
  news: Version[],
  fileOf: (version: Version) => string,
  all: Version[],
): [Version, Version][] {
  if (olds.length === 0 || news.length === 0) return [];
  const weighCode = weigherOf(all.map(({ anatomy }) => finerWordsOf(anatomy)));
  const weighTitle = weigherOf(all.map(({ anatomy }) => titleWordsOf(anatomy)));

  function score(old: Version, now: Version): number {
    if (old.file.model.language !== now.file.model.language) return 0;
    const code = likeness(finerWordsOf(old.anatomy), finerWordsOf(now.anatomy), weighCode);
    const title = likeness(titleWordsOf(old.anatomy), titleWordsOf(now.anatomy), weighTitle);
    const isSameFile = fileOf(old) === fileOf(now);
    if (isSameFile && pathKey(old.anatomy.test) === pathKey(now.anatomy.test)) return 1 + code;
    const isSameSuite = old.anatomy.test.suite.join() === now.anatomy.test.suite.join();
    return 0.65 * code + 0.35 * title + (isSameFile ? 0.05 : -0.05) + (isSameFile && isSameSuite ? 0.03 : 0);
  }

  const cluesOf = ({ anatomy }: Version): string[] => [
    ...finerWordsOf(anatomy),
    ...titleWordsOf(anatomy),
    anatomy.test.title,
  ];
  const holders = groupBy(
    news.flatMap((now) => cluesOf(now).map((clue) => ({ clue, now }))),
    ({ clue }) => clue,
  );
  const scored = olds.flatMap((old) => {
    const groups = cluesOf(old).map((clue) => holders.get(clue) ?? []);
    const candidates = groups.filter(({ length }) => length <= MOST_CANDIDATES_A_WORD).flat();
    return unique(candidates.map(({ now }) => now))
      .map((now) => ({ old, now, score: score(old, now) }))
      .filter((each) => each.score >= LEAST_SCORE);
  });

  const taken = new Set<Version>();
  return scored
    .sort((a, b) => b.score - a.score)
    .flatMap(({ old, now }): [Version, Version][] => {
      if (taken.has(old) || taken.has(now)) return [];
      taken.add(old).add(now);
      return [[old, now]];
    });
}
