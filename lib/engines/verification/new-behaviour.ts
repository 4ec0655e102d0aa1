import { shorten } from "@/lib/formats/text";
import type { CodeShape } from "./code-shape";

/** A file that is new or gone has an empty shape on that side. */
export interface Rewrite {
  file: string;
  before: CodeShape;
  after: CodeShape;
}

type Part = CodeShape[number];

const NUMBER = / (?:number|integer|float|\w*(?:int|integer|float|floating_point)_literal)$/;
const TEXT = / (?:string|string_fragment|\w*string_literal|regex|jsx_text)$/;
const SWITCH = /^\d+ operators? | (?:true|false)$/;
const MODULE = /^\d+ (?:source|path) /;
/** Any rewritten loop or index brings these. */
const PLAIN_NUMBERS = [0, 1];
const LONGEST_QUOTE = 40;

/** Without escapes, and without the code between a format string's braces. */
const wordsIn = ({ text }: Part): string[] => text.replace(/\\.|\{[^{}"]*\}/g, " ").match(/\p{L}{3,}/gu) ?? [];
const numberIn = (text: string): number => Number(text.replaceAll("_", "").replace(/(?<=^[\d.]+)[dfln]$/i, ""));

/** The first operator or truth value that was exchanged, in a file where nothing else was. */
function exchangeIn({ file, before, after }: Rewrite): string[] {
  if (before.length !== after.length) return [];
  const pairs = before.flatMap((old, at) => {
    const now = after[at];
    return now && now.text !== old.text ? { old, now } : [];
  });
  const isOnlyThat = pairs.every(({ old, now }) => SWITCH.test(old.role) && SWITCH.test(now.role));
  return isOnlyThat && pairs[0] ? [`${file} has ${pairs[0].now.text} where it had ${pairs[0].old.text}`] : [];
}

/** A refactor moves values about, between files too, but has no need of a number or a word that was not there. */
function newValuesIn(rewrites: Rewrite[]): string[] {
  const old = rewrites.flatMap(({ before }) => before);
  const names = rewrites.flatMap(({ after }) => after.filter(({ role }) => role.endsWith("identifier")));
  const words = new Set([...old, ...names].flatMap(wordsIn));
  const written = old.flatMap(({ role, text }) => (NUMBER.test(role) ? text : (text.match(/\d+/g) ?? [])));
  const numbers = new Set([...PLAIN_NUMBERS, ...written.map(numberIn)]);
  const isNew = (part: Part, at: number, shape: CodeShape): boolean => {
    if (NUMBER.test(part.role)) return !numbers.has(numberIn(part.text));
    if (!TEXT.test(part.role) || MODULE.test(part.role) || /^(?:require|import)$/.test(shape[at - 3]?.text ?? ""))
      return false;
    return wordsIn(part).some((word) => !words.has(word));
  };
  return rewrites.flatMap(({ file, after }) =>
    after.filter(isNew).map(({ text }) => `${file} has the new value ${shorten(text, LONGEST_QUOTE)}`),
  );
}

/** What in the syntax speaks against a claim that nothing behaves differently. Finding nothing does not prove it. */
export const signOfNewBehaviour = (rewrites: Rewrite[]): string | null =>
  [...rewrites.flatMap(exchangeIn), ...newValuesIn(rewrites)][0] ?? null;
