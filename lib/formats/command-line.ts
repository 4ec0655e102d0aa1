import { parse } from "shell-quote";

/** The words of one plain command. Null if it needs a shell: for a variable, a pipe, a pattern or a comment. */
export function wordsOf(line: string): string[] | null {
  try {
    let hasVariable = false;
    const parts = parse(line, () => {
      hasVariable = true;
      return "";
    });
    return !hasVariable && parts.every((part) => typeof part === "string") ? parts : null;
  } catch {
    return null;
  }
}

/** As a person would type it. */
export const commandLineOf = (words: string[]): string =>
  words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(" ");
