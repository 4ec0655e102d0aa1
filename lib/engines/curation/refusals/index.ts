import type { Refusal } from "../../review/proposal";
import { invalidResult } from "./invalid-result";
import { lastTest } from "./last-test";
import { openRegression } from "./open-regression";
import { overlap } from "./overlap";
import type { Attempt } from "./rule";
import { setUp } from "./set-up";
import { unreadableLog } from "./unreadable-log";

/** The first rule that objects gives the reason. */
const RULES = [openRegression, unreadableLog, overlap, lastTest, setUp, invalidResult];

export function refusalOf(attempt: Attempt): Refusal | null {
  for (const rule of RULES) {
    const refusal = rule(attempt);
    if (refusal) return refusal;
  }
  return null;
}
