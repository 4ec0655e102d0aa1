import { printable } from "./text";

export const WORD_JOINER = "\u2060";

/** A backslash does not stop a forge from linking `@name`, `#12` or a URL, so an invisible joiner breaks those up. */
export const unlinked = (text: string): string =>
  text.replace(/[@#]|:(?=\/\/)|\bGH(?=-\d)|!(?=\d)|\bwww(?=\.)/gi, `$&${WORD_JOINER}`);

/** Makes a user's text inert on one line of a pull request or comment: no markup, mention, issue link or closing keyword. */
export function escapeMarkdown(text: string): string {
  const escaped = printable(text).replace(/[\\`*[\]<>|~&$]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^[#+=-]/g, "\\$&");
  // A leading number would start a list.
  return unlinked(escaped.replace(/^(\d+)([.)])(?= |$)/, "$1\\$2"));
}

export function unescapeMarkdown(text: string): string {
  return text.replaceAll(WORD_JOINER, "").replace(/\\([!-/:-@[-`{-~])/g, "$1");
}
