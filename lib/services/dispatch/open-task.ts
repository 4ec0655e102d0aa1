import { messageOf } from "@/lib/formats/problem";
import type { WorkspaceContext } from "../context";
import { changeOfTask, type TaskChange } from "./task-change";
import { readTrace } from "./trace";
import type { DispatchView, TaskView, TraceLine } from "./view-types";

export interface OpenTask {
  task: TaskView;
  lines: TraceLine[];
  /** A fault leaves the rest of the page in use, and with it the means to cancel. */
  change: TaskChange | { fault: string } | null;
}

const IN_HAND: TaskView["status"][] = ["running", "asking", "failed"];

/** The task that is wanted, or else the one in hand, or the last to be done. */
export async function openTask(
  ctx: WorkspaceContext,
  number: number,
  view: DispatchView,
  wanted?: string,
): Promise<OpenTask | null> {
  const tasks = view.tasks.toSorted((a, b) => a.wave - b.wave);
  const task =
    tasks.find(({ id }) => id === wanted) ??
    tasks.find(({ status }) => IN_HAND.includes(status)) ??
    tasks.findLast(({ status }) => status === "done") ??
    tasks[0];
  if (!task) return null;
  const lines = await readTrace(ctx, number, { unit: task.id });
  const change = await changeOfTask(ctx, number, view, task).catch((cause) => ({ fault: messageOf(cause) }));
  return { task, lines, change };
}
