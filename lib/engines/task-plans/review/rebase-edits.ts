import { isDeepStrictEqual as isSame } from "node:util";
import { END, type PlanEdit, type PlanPath } from "@/lib/formats/task-plan/model";
import { isRecord } from "@/lib/formats/yaml";

const childOf = (parent: unknown, key: string | number): unknown =>
  isRecord(parent) || Array.isArray(parent) ? Reflect.get(parent, key) : undefined;

export const valueAt = (data: unknown, path: PlanPath): unknown => path.reduce<unknown>(childOf, data);

/** Where an entry of a list has gone, or -1. */
function followEntry(seen: unknown[], current: unknown[], index: number): number {
  const entry = seen[index];
  if (isSame(entry, current[index])) return index;
  const id = childOf(entry, "id");
  const moved = current.findIndex((other) => (id === undefined ? isSame(other, entry) : childOf(other, "id") === id));
  return moved === -1 && id === undefined && seen.length === current.length ? index : moved;
}

/** `done` when the other change already had the same effect. */
function follow(seen: unknown, current: unknown, path: PlanPath, value: unknown): PlanPath | "done" | "clash" {
  if (isSame(seen, current)) return path;
  const [step, ...rest] = path;
  if (step === undefined) return isSame(current, value) ? "done" : "clash";
  if (current === undefined) return "clash";

  let key = step;
  if (typeof step === "number") {
    const list = seen ?? [];
    if (!Array.isArray(list) || !Array.isArray(current)) return "clash";
    if (step >= list.length) return current.some((entry) => isSame(entry, value)) ? "done" : [END, ...rest];
    key = followEntry(list, current, step);
    if (key === -1) return "clash";
  }
  const below = follow(childOf(seen, step), childOf(current, key), rest, value);
  return typeof below === "string" ? below : [key, ...below];
}

/** Moves edits that were made to one version of a document onto a later one. Null if that changed the same values. */
export function rebaseEdits(edits: PlanEdit[], seen: unknown, current: unknown): PlanEdit[] | null {
  const rebased: PlanEdit[] = [];
  for (const edit of edits) {
    const at = follow(seen, current, edit.at, edit.value);
    if (at === "clash") return null;
    if (at !== "done") rebased.push({ ...edit, at });
  }
  return rebased;
}
