import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";

/** Lines, with their endings, that take the place of others. `at` counts from 0 in the earlier text. */
export interface LineChange {
  at: number;
  removed: number;
  added: string[];
}

/** Comparing costs the square of this, so texts that differ more count as rewritten. */
const MOST_CHANGED_LINES = 2000;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export function changesBetween(before: string, after: string): LineChange[] {
  const [old, added] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(old, added, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [{ at: 0, removed: old.length, added }];
  const changes: LineChange[] = [];
  let at = 0;
  for (const part of parts) {
    if (part.added || part.removed) {
      const last = changes.at(-1);
      const change = last && last.at + last.removed === at ? last : { at, removed: 0, added: [] };
      if (change !== last) changes.push(change);
      if (part.added) change.added = change.added.concat(part.value);
      else change.removed += part.value.length;
    }
    if (!part.added) at += part.value.length;
  }
  return changes;
}

/** Each step's changes are in order, and are to the text that the step before it left. */
export function applyChanges(text: string, ...steps: LineChange[][]): string {
  let lines = linesOf(text);
  for (const { at, removed, added } of steps.flatMap((changes) => changes.toReversed()))
    lines = lines.slice(0, at).concat(added, lines.slice(at + removed));
  return lines.join("");
}

/** Neighbours clash too if either adds or removes lines, since in YAML that can change what the other belongs to. */
function clash(first: LineChange, second: LineChange): boolean {
  const gap = second.at - (first.at + first.removed);
  return gap < 0 || (gap === 0 && [first, second].some(({ removed, added }) => removed !== added.length));
}

/** Both sides' changes to a text, or null where they clash. */
export function mergeTexts(base: string, mine: string, theirs: string): string | null {
  const changes = [mine, theirs]
    .flatMap((side) => changesBetween(base, side))
    .sort((left, right) => left.at - right.at)
    .filter((change, index, all) => !isDeepStrictEqual(change, all[index - 1]));
  const isClean = changes.slice(1).every((change, index) => !clash(changes[index] as LineChange, change));
  return isClean ? applyChanges(base, changes) : null;
}
