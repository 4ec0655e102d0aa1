import { distance } from "fastest-levenshtein";
import type { PlanEdit } from "@/lib/formats/task-plan/model";
import type { Miss } from "../model";

export type Mend = Miss["mends"][number];
export type Finding = Omit<Miss, "gate">;

/** What one gate gives. */
export type Outcome = { skipped: string } | { misses: Finding[]; notes?: string[] };

export const mend = (label: string, ...edits: PlanEdit[]): Mend => ({ label, edits });

export const inPlan = (task: string | null, line: number, message: string, mends: Mend[] = []): Finding => ({
  task,
  file: null,
  line,
  message,
  mends,
});

export const inFile = (file: string, line: number, message: string, mends: Mend[] = []): Finding => ({
  ...inPlan(null, line, message, mends),
  file,
});

export const withHint = (finding: Finding, hint = ""): Finding =>
  hint ? { ...finding, message: finding.message + hint, hint } : finding;

export const nearestIs = (nearest: string | null): string => (nearest ? ` The nearest is ${nearest}.` : "");

/** The choice that a slip of the pen would explain, if there is one. */
export function meantBy(written: string, choices: Iterable<string>): string | null {
  const word = written.toLowerCase();
  let [best, least]: [string | null, number] = [null, Math.max(2, word.length / 2)];
  for (const choice of choices) {
    if (Math.abs(choice.length - word.length) >= least) continue;
    const apart = distance(word, choice.toLowerCase());
    if (apart < least) [best, least] = [choice, apart];
  }
  return best;
}

/** The likeliest comes first. */
export function choiceMends(written: string | null, choices: readonly string[], at: PlanEdit["at"]): Mend[] {
  const meant = written ? meantBy(written, choices) : null;
  return (meant ? [meant] : choices).map((value) => mend(`Set ${at.at(-1)} to ${value}`, { at, value }));
}
