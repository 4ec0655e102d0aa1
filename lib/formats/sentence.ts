import { capitalised } from "./text";

/** Turns a reason, which is written to follow a colon, into a sentence. An id at its start keeps its case. */
export function sentence(reason: string): string {
  const opened = reason.replace(/^(?:the|open|line|another|it|no|every|taking|other|nothing)(?= )/, capitalised);
  return /[.!?]$/.test(opened) ? opened : `${opened}.`;
}

/** A sentence made fit to stand inside another. */
export const clause = (text: string): string =>
  text.replace(/^[A-Z](?=[a-z]* )/, (first) => first.toLowerCase()).replace(/\.$/, "");

/** For reading only: a merge joins `covers` with "; ", even after a full stop. */
export const coversAsProse = (covers: string): string => covers.replace(/([.!?]); /g, "$1 ");

/** The first few names, and how many others there are. */
export const firstFew = (names: string[], most = 3): string =>
  names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");

/** "a, b and c", or past `most` names "a, b and 7 more". */
export function listOf(names: readonly string[], most = 3): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
