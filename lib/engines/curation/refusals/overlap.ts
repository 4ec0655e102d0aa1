import { testKey } from "@/lib/formats/ids";
import { OVERLAP } from "../../review/proposal";
import { currentEntry } from "../edited-suite";
import { type Attempt, type RefusalRule, removesTest } from "./rule";

function clashOf({ step, suite }: Attempt): string | null {
  const { subject } = step;
  const entry = currentEntry(suite, subject);
  if (!entry) return `removes ${subject.testId}`;
  if (entry.test_id !== subject.testId && step.kind !== "relink") return `renames ${subject.testId}`;
  if (removesTest(step) && suite.survivors.has(testKey(subject))) return `merges a test into ${subject.testId}`;
  return "survivor" in step && !currentEntry(suite, step.survivor) ? `removes ${step.survivor.testId}` : null;
}

/** Two items can concern one test, as when duplicates also fail together. Only one of them can have it. */
export const overlap: RefusalRule = (attempt) => {
  const clash = clashOf(attempt);
  return clash
    ? { code: OVERLAP, reason: `another item already ${clash}`, remedy: "Reject the other item to take this one." }
    : null;
};
