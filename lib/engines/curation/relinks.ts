import { readCovers } from "@/lib/formats/covers";
import type { Criterion } from "@/lib/formats/criteria";
import { proseKey } from "@/lib/formats/markdown";
import { memoize } from "../collections";
import type { CriterionMove, SuiteTest } from "./finding";

const SHORTEST_EXCERPT = 20;
const LEAST_OVERLAP = 0.75;

/** Words that a rewording adds, drops or swaps without changing what is required. */
const FILLER = new Set(
  "a an the is are be must should shall will with of that which http status code response respond return give get".split(
    " ",
  ),
);
const NEGATION = /\b(?:no|not|never|cannot|without)\b|n't\b/i;

const wordsOf = (text: string): Set<string> =>
  new Set(
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu)
      ?.map((word) => (FILLER.has(word) ? word : word.replace(/s$/, "")))
      .filter((word) => !FILLER.has(word)),
  );
const numbersOf = (text: string): string => (text.match(/\d+/g) ?? []).sort().join();

/** A wording in the forms that are compared. */
interface Wording {
  key: string;
  isNegated: boolean;
  numbers: string;
  words: Set<string>;
}

const wordingOf = (text: string): Wording => ({
  key: proseKey(text),
  isNegated: NEGATION.test(text),
  numbers: numbersOf(text),
  words: wordsOf(text),
});
const wordingOfCriterion = memoize(({ text }: Criterion) => wordingOf(text));

/** From 0 to 1. Another number, a negation or a swapped word makes another criterion, however alike the rest. */
function likeness(former: Wording, present: Wording): number {
  const [formerKey, presentKey] = [former.key, present.key];
  if (formerKey === "" || presentKey === "") return 0;
  if (formerKey === presentKey) return 1;
  if (former.isNegated !== present.isNegated) return 0;
  const [shorter = "", longer = ""] = [formerKey, presentKey].sort((a, b) => a.length - b.length);
  const at = longer.indexOf(shorter);
  const cutsNumber = /\d\d/.test(longer.slice(at + shorter.length - 1, at + shorter.length + 1));
  if (shorter.length >= SHORTEST_EXCERPT && at !== -1 && !cutsNumber) return 0.99;
  if (former.numbers !== present.numbers) return 0;
  const [formerWords, presentWords] = [former.words, present.words];
  const shared = [...formerWords].filter((word) => presentWords.has(word)).length;
  if (shared === 0 || shared < Math.min(formerWords.size, presentWords.size)) return 0;
  return (0.98 * shared) / Math.max(formerWords.size, presentWords.size);
}

/** The criterion that now carries one of a vanished criterion's known wordings. */
export function findMovedText(texts: string[], defined: Criterion[]): Criterion | null {
  const wordings = texts.map(wordingOf);
  let best: { criterion: Criterion; score: number } | null = null;
  for (const criterion of defined) {
    const score = Math.max(0, ...wordings.map((wording) => likeness(wording, wordingOfCriterion(criterion))));
    if (score >= LEAST_OVERLAP && score > (best?.score ?? 0)) best = { criterion, score };
  }
  return best?.criterion ?? null;
}

export function relinkedCovers(test: SuiteTest, moves: CriterionMove[]): string {
  let { covers } = test.entry;
  for (const { feature, criterion, span } of readCovers(covers, test.feature).citations.reverse()) {
    const move = moves.find((known) => known.feature === feature && known.criterion === criterion);
    if (move && span) covers = covers.slice(0, span[0]) + move.to.id + covers.slice(span[1]);
  }
  return covers;
}
