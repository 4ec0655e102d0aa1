import type { WorkspaceContext } from "../context";
import type { CommandView } from "../diagnosis/view";
import { readDispatchLog, readTrace } from "./trace";
import type { DispatchView, TaskView, TraceLine } from "./view-types";

export interface OpenTask {
  task: TaskView;
  lines: TraceLine[];
  log: CommandView | null;
}

const IN_HAND: TaskView["status"][] = ["running", "asking", "failed"];

/** The task that is asked for, or else the one in hand, or the last to be done. `log` is that of one of its lines. */
export async function openTask(
  ctx: WorkspaceContext,
  number: number,
  { tasks }: DispatchView,
  wanted: { task?: string; log?: string },
): Promise<OpenTask | null> {
  const inOrder = tasks.toSorted((a, b) => a.wave - b.wave);
  const task =
    tasks.find(({ id }) => id === wanted.task) ??
    tasks.find(({ status }) => IN_HAND.includes(status)) ??
    inOrder.findLast(({ status }) => status === "done") ??
    inOrder[0];
  if (!task) return null;
  const lines = await readTrace(ctx, number, { unit: task.id });
  const logId = lines.find((line) => line.logId === wanted.log)?.logId;
  return { task, lines, log: logId ? await readDispatchLog(ctx, number, logId) : null };
}
