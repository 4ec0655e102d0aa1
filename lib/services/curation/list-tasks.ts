import type { FeatureTask } from "@/lib/engines/curation/tasks";
import { authorize, type WorkspaceContext } from "../context";

export interface TaskRow {
  id: string;
  title: string | null;
  issue: string | null;
  state: FeatureTask["state"];
}

/** The tasks that a new pass could take, ready ones first. A declined pass gives its task back, though the log cannot unsay its start. */
export async function listOpenTasks(ctx: WorkspaceContext): Promise<TaskRow[]> {
  authorize(ctx, "read");
  const workspaceId = ctx.workspace.id;
  const passes = await ctx.db.proposal.findMany({
    where: { workspaceId, task: { not: null } },
    select: { task: true, state: true },
    orderBy: { number: "asc" },
  });
  const latest = new Map(passes.map(({ task, state }) => [task, state]));
  const declined = [...latest].flatMap(([task, state]) => (task && state === "declined" ? task : []));
  const tasks = await ctx.db.curationTask.findMany({
    where: { workspaceId, OR: [{ state: { not: "completed" } }, { id: { in: declined } }] },
    select: { id: true, title: true, issue: true, state: true },
    orderBy: { id: "asc" },
  });
  return tasks
    .filter(({ id }) => !latest.has(id) || declined.includes(id))
    .map(
      (task): TaskRow => ({ ...task, state: declined.includes(task.id) ? "ready" : (task.state as TaskRow["state"]) }),
    )
    .sort((a, b) => Number(b.state === "ready") - Number(a.state === "ready"));
}
