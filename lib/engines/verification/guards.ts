import { shortCommit } from "@/lib/formats/ids";
import { compareText } from "@/lib/formats/text";
import { unique } from "../collections";
import type { CycleState, Fix } from "./model";
import { preflight } from "./preflight";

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
  const from = shortCommit(fix.from);
  const altered = alteredAmong(state.dirtyFiles, dirtyFiles);
  const hasOthers = descends && range.length > 0 && range.at(-1) !== fix.commits.at(-1);
  return [
    !descends && `HEAD does not descend from ${from}, where the fix began.`,
    range.length === 0 && `There is no commit after ${from} to revert.`,
    altered.length > 0 && `Uncommitted files are not as they were: ${altered.join(", ")}.`,
    hasOthers && `${state.branch} has commits that are not the fix's.`,
  ].filter((refusal) => refusal !== false);
}

/** A file and a folder of the same name cannot both be there. */
const collide = (one: string, other: string): boolean =>
  `${one}/`.startsWith(`${other}/`) || other.startsWith(`${one}/`);

/** Why a fix that changes these paths may not go on the branch. A file that the user has edited since counts too. */
export function fixRefusal(state: CycleState, paths: string[], dirtyNow: DirtyFiles): string | null {
  const dirty = Object.keys({ ...state.dirtyFiles, ...dirtyNow });
  const touched = paths.filter((path) => dirty.some((other) => collide(path, other)));
  if (touched.length > 0) return `The fix was refused: there are uncommitted changes in ${touched.join(", ")}.`;
  const specs = state.scenarios.flatMap(({ steps }) =>
    steps.flatMap((step) => (step.kind === "playwright" ? step.spec : [])),
  );
  const spec = paths.find((path) => specs.some((named) => named.replace(/^\.\/|(?::\d+)+$/g, "") === path));
  if (spec) return `The fix was refused: ${spec} is a scenario that it is to be checked by.`;
  const forbidden = preflight({ ...state.request, expectedFiles: [], changedFiles: [] }, paths);
  return forbidden.length > 0 ? `The fix was refused: ${forbidden.map(({ message }) => message).join(" ")}` : null;
}
