import { capitalised } from "./text";

/** Turns a reason, which is written to follow a colon, into a sentence. An id at its start keeps its case. */
export function sentence(reason: string): string {
  const opened = reason.replace(/^(?:the|open|line|another|it|no|every|taking|other|nothing)(?= )/, capitalised);
  return /[.!?]$/.test(opened) ? opened : `${opened}.`;
}

/** A sentence made fit to stand inside another. */
export const clause = (text: string): string =>
  text.replace(/^[A-Z](?=[a-z]* )/, (first) => first.toLowerCase()).replace(/\.$/, "");

/** The first few names, and how many others there are. */
export const firstFew = (names: string[], most = 3): string =>
  names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
