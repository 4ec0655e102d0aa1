"use client";

import type { ReactNode } from "react";
import type { TaskView } from "@/lib/services/dispatch/view-types";
import { useUrlState } from "../table/use-url-state";
import { PlanGraph } from "../task-plans/plan-graph";
import { TASK_MARKS } from "./marks";

interface ProgressGraphProps {
  tasks: Pick<TaskView, "id" | "title" | "dependsOn" | "score" | "status">[];
  waves: string[][];
  /** The task that is open when the address names none. */
  shown?: string;
}

export function ProgressGraph({ tasks, waves, shown }: ProgressGraphProps): ReactNode {
  const url = useUrlState();
  return (
    <PlanGraph
      tasks={tasks.map((task) => ({ ...task, mark: TASK_MARKS[task.status] }))}
      waves={waves}
      selected={url.isLoading ? url.get("task") : shown}
      onSelect={(task) => url.set({ task })}
    />
  );
}
