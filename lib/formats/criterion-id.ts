/** The part of an id after its prefix, as one group. */
export const CRITERION_NUMBER = String.raw`(\d+(?:\.\d+)*[a-z]?)(?![A-Za-z0-9])`;
/** Matches AC-1, AC1, ac-01, AC 1, AC-1.2 and AC-1a. */
export const CRITERION_PATTERN = String.raw`[Aa][Cc][-_ \u2010-\u2013]?${CRITERION_NUMBER}`;

export function criterionId(number: string): string {
  return `AC-${number.includes("0") ? number.replace(/(?<!\d)0+(?=\d)/g, "") : number}`;
}

/** Whether `id` subdivides `parent`, as AC-1.2 and AC-1a do AC-1, and AC-10 does not. */
export function isPartOf(id: string, parent: string): boolean {
  return id.startsWith(parent) && /^[.a-z]/.test(id.slice(parent.length));
}
