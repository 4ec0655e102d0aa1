import { compareText } from "@/lib/formats/text";
import { unique } from "../collections";
import type { CycleState, Fix } from "./model";

type DirtyFiles = CycleState["dirtyFiles"];

/** The branch and the user's copy, as they are now. */
export interface BranchFacts {
  /** Whether the tip descends from where the fix began. */
  descends: boolean;
  /** From there to the tip, oldest first. */
  range: string[];
  dirtyFiles: DirtyFiles;
}

export const alteredAmong = (before: DirtyFiles, now: DirtyFiles): string[] =>
  unique([...Object.keys(before), ...Object.keys(now)])
    .filter((path) => before[path] !== now[path])
    .sort(compareText);

/** Why the fix may not be reverted: every guard that refuses, since one that holds says nothing of another. */
export function rollbackRefusals(state: CycleState, fix: Fix, { descends, range, dirtyFiles }: BranchFacts): string[] {
  const from = fix.from.slice(0, 7);
  const altered = alteredAmong(state.dirtyFiles, dirtyFiles);
  const hasOthers = descends && range.length > 0 && range.at(-1) !== fix.commits.at(-1);
  return [
    !descends && `HEAD does not descend from ${from}, where the fix began.`,
    range.length === 0 && `There is no commit after ${from} to revert.`,
    altered.length > 0 && `Uncommitted files are not as they were: ${altered.join(", ")}.`,
    hasOthers && `${state.branch} has commits that are not the fix's.`,
  ].filter((refusal) => refusal !== false);
}
