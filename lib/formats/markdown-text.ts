import { oneLine } from "./text";

const WORD_JOINER = "\u2060";

/**
 * Makes a user's text inert on one line of a pull request or comment: no markup, mention, issue link or closing keyword.
 * A backslash does not stop a forge from linking `@name`, `#12` or a URL, so an invisible joiner breaks those up.
 */
export function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>|~&$]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^[#+-]/g, "\\$&")
    .replace(/[@#]|:(?=\/\/)|\bGH(?=-\d)|!(?=\d)/gi, `$&${WORD_JOINER}`);
}

export function unescapeMarkdown(text: string): string {
  return text.replaceAll(WORD_JOINER, "").replace(/\\([!-/:-@[-`{-~])/g, "$1");
}
