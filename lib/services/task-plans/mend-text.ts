import type { Survey } from "@/lib/engines/task-plans/gates/survey";
import { rebaseEdits } from "@/lib/engines/task-plans/review/rebase-edits";
import { editPlan } from "@/lib/formats/task-plan/edit";
import { readYaml, wholeFile } from "@/lib/formats/yaml";
import { type ErrorCode, isServiceError } from "../errors";
import { editsFor, type InPlaceAmendment } from "./amendments";
import { requireEdited, requirePlan } from "./plan-file";

export interface Mend {
  path: string;
  /** The text that the amendment's author saw, and the text as it is now. */
  seen: string;
  current: string;
  survey: Survey;
  amendment: InPlaceAmendment;
}

/** A refusal is a value, since one that is thrown on the engine thread arrives as a plain error. */
export type Mended = { text: string; summary: string } | { code: ErrorCode; message: string } | "clash";

function dataOf(text: string): unknown {
  const read = readYaml(wholeFile(text));
  return read.ok ? read.value : undefined;
}

/** It is work for the engine thread: a large plan is read with the full YAML parser, and again after each edit. */
export async function mendPlanText({ path, seen, current, survey, amendment }: Mend): Promise<Mended> {
  try {
    const { edits, summary } = editsFor(amendment, {
      plan: requirePlan(path, seen),
      readData: () => dataOf(seen),
      survey,
    });
    const rebased = seen === current ? edits : rebaseEdits(edits, dataOf(seen), dataOf(current));
    return rebased ? { text: requireEdited(() => editPlan(current, rebased)), summary } : "clash";
  } catch (error) {
    if (isServiceError(error)) return { code: error.code, message: error.message };
    throw error;
  }
}
