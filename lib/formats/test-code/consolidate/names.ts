import { capitalised } from "../../text";
import type { Language } from "../model";

const RESERVED = new Set(
  `abstract and arguments as assert async await boolean break byte case catch chan char class const continue debugger def default defer del
  delete do double elif else enum eval except export extends fallthrough false final finally float for from func function global go goto id if
  implements import in input instanceof int interface is lambda let long map native new nonlocal not null or package pass private protected public
  raise range request return select self short static struct super switch synchronized this throw throws transient true try type typeof var void
  volatile while with yield`.split(/\s+/),
);

export const wordsOf = (name: string): string[] => name.match(/\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?[\p{Ll}\p{Lo}\d]+/gu) ?? [];

/** A variable's name, in the language's own case. */
export function variableOf(words: string[], language: Language): string {
  const lower = words.flatMap(wordsOf).map((word) => word.toLowerCase());
  return language === "python"
    ? lower.join("_")
    : lower.map((word, at) => (at > 0 ? capitalised(word) : word)).join("");
}

export const isReserved = (name: string, language: Language): boolean =>
  name === "input"
    ? language === "python"
    : (RESERVED.has(name) && (name !== "id" || language === "python")) || !/^\p{L}/u.test(name);

/** The first of the wishes that is free, or else the last with a number. */
export function freeName(wishes: string[], isTaken: (name: string) => boolean): string {
  let name = wishes.find((wish) => !isTaken(wish));
  for (let count = 2; name === undefined; count++)
    if (!isTaken(`${wishes.at(-1)}${count}`)) name = `${wishes.at(-1)}${count}`;
  return name;
}

const LOOSE_END = /^(?:test|should|with|when|of|for|to|is|a|an|the|and|on|in|from|if|as|by|no|not)$/i;

/** Names for a table's function, the best first: what was asked for, what the old names share, and what the tests call. */
export function functionNames(
  titles: string[],
  language: Language,
  hints: { title?: string; callee?: string },
): string[] {
  const [first = [], ...others] = titles.map((title) => wordsOf(title.replace(/(?<=\D)\d+$/, "")));
  const lead = first.findIndex((word, at) => others.some((words) => words[at] !== word));
  const tail = first.findLastIndex((word, at) => others.some((words) => words.at(at - first.length) !== word));
  const shared = first.filter((_, at) => lead === -1 || at < lead || at > Math.max(lead - 1, tail));
  while (LOOSE_END.test(shared.at(-1) ?? "")) shared.pop();
  const chosen =
    [wordsOf(hints.title ?? ""), shared, wordsOf(hints.callee ?? ""), first].find(({ length }) => length > 0) ?? [];
  const words = chosen.filter((word, at) => at > 0 || !/^test$/i.test(word));
  const hasPrefix = language !== "java" || /^test/.test(titles[0] ?? "") || !/^\p{L}/u.test(words[0] ?? "");
  return [words, [...words, "cases"]]
    .map((parts) => (hasPrefix ? ["test", ...parts] : parts))
    .map((parts) => (language === "go" ? parts.map(capitalised).join("") : variableOf(parts, language)))
    .filter((name) => !isReserved(name, language));
}
