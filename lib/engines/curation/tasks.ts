import type { TaskStage } from "@/lib/formats/event-log";
import { isTaskId } from "@/lib/formats/ids";
import { unique } from "../collections";
import type { FeatureSnapshot } from "./snapshot";

export const CURATION_TASK_TYPE = "qa_curation";

export interface FeatureTask {
  id: string;
  type: string | null;
  title: string | null;
  state: "waiting" | Exclude<TaskStage, "created">;
  assignedRepository: string | null;
  issue: string | null;
  issueUrl: string | null;
}

/** The registry says what tasks there are, and the log how far each has come. Either alone is enough to list one. */
export function tasksOf(feature: FeatureSnapshot): FeatureTask[] {
  const fullId = (id: string): string => (id.startsWith(`${feature.id}/`) ? id : `${feature.id}/${id}`);
  const logged = feature.log?.content.tasks;
  const registered = new Map(feature.tasks.map((task) => [fullId(task.id), task]));
  const ids = unique([...registered.keys(), ...(logged?.keys() ?? [])]);

  return ids
    .filter((id) => isTaskId(id) && id.startsWith(`${feature.id}/`))
    .map((id) => {
      const [task, record] = [registered.get(id), logged?.get(id)];
      const isUnblocked = task?.dependsOn.every((other) => logged?.get(fullId(other))?.stage === "completed") ?? false;
      const stage = record?.stage ?? "created";
      return {
        id,
        type: task?.type || (record?.type?.replaceAll("-", "_") ?? null),
        title: record?.title?.replace(`[${id}]`, "").trim() ?? null,
        state: stage === "created" ? (isUnblocked ? "ready" : "waiting") : stage,
        assignedRepository: task?.assignedRepository ?? null,
        issue: record?.issue ?? null,
        issueUrl: record?.issueUrl ?? null,
      };
    });
}
