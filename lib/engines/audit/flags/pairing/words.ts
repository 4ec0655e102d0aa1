import type { Anatomy } from "@/lib/formats/test-code/anatomy/model";
import type { Step, Term } from "@/lib/formats/test-code/anatomy/terms";
import { localsIn, walkTerms } from "@/lib/formats/test-code/anatomy/walk";
import { memoize } from "../../../collections";

export type Words = ReadonlySet<string>;

const LEAST_LINES = 4;

/** A literal's word starts with a quote. */
export const isLiteral = (word: string): boolean => word.startsWith('"');

function wordsIn(code: (Term | Step)[], locals: Words): Words {
  const words = new Set<string>();
  walkTerms(code, (term) => {
    if (term.kind === "literal") words.add(`"${term.value}`);
    else if (term.kind === "member" || (term.kind === "name" && !locals.has(term.name))) words.add(term.name);
  });
  return words;
}

/** The names and literals that a test holds itself, or in its table, without those of its own variables. */
export const wordsOf = memoize(
  ({ steps, attributes, rows }: Anatomy): Words => wordsIn([...steps, ...attributes, ...(rows ?? [])], localsIn(steps)),
);

/** With a word for each line of a long text, since an edit to one line leaves the rest to know it by. */
export const finerWordsOf = memoize(
  (anatomy: Anatomy): Words =>
    new Set([...wordsOf(anatomy)].flatMap((word) => (isLiteral(word) ? linesOfLiteral(word) : word))),
);

function linesOfLiteral(word: string): string[] {
  const lines = word
    .slice(1)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /\w/.test(line));
  return lines.length < LEAST_LINES ? [word] : lines.map((line) => `"${line}`);
}

/** With those of its helpers and fixtures, into which its code may have moved. */
export const reachOf = memoize((anatomy: Anatomy): Words => {
  const steps = [...anatomy.helpers, ...anatomy.fixtures].flatMap((routine) => routine.steps);
  const traced = [...anatomy.calls.map(({ term }) => term), ...anatomy.assertions.flatMap(({ expected }) => expected)];
  return new Set([...wordsOf(anatomy), ...wordsIn([...steps, ...traced], localsIn(steps))]);
});

export const titleWordsOf = memoize(({ test }: Anatomy): Words => {
  const words = test.title.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+|\d+/gu) ?? [];
  const stems = words.map((word) => word.toLowerCase().replace(/(?<=...)(?:ing|ed|es|s|e)$/, ""));
  return new Set(stems.filter((word) => !/^(?:test|should|it|a|an|the|when|is|be|to)$/.test(word)));
});

export type Weigh = (words: Iterable<string>) => number;

/** A word that few of the tests have says more about which test this is. */
export function weigherOf(all: Words[]): Weigh {
  const counts = new Map<string, number>();
  for (const words of all) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return (words) => {
    let sum = 0;
    // A test that survives is there twice, so two is as rare as a shared word can be.
    for (const word of words) sum += Math.log(1 + all.length / Math.max(2, counts.get(word) ?? 0));
    return sum;
  };
}

export const shared = (first: Words, second: Words): string[] => [...first].filter((word) => second.has(word));

/** From 0 to 1. */
export function likeness(first: Words, second: Words, weigh: Weigh): number {
  const both = weigh(shared(first, second));
  return both === 0 ? 0 : (2 * both) / (weigh(first) + weigh(second));
}
