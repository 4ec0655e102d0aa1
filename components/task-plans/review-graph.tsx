import type { ReactNode } from "react";
import { groupBy } from "@/lib/engines/collections";
import { markOfMisses, type PlanProps } from "./parts";
import { PlanGraph } from "./plan-graph";

/** With `around`, only that task, those that it waits for and those that wait for it. */
export function ReviewGraph({
  shown: { plan, gates, schedule },
  openTask,
  around,
}: PlanProps & { around?: string }): ReactNode {
  const misses = groupBy(
    gates.flatMap((gate) => gate.misses),
    ({ task }) => task,
  );
  const awaited = plan.tasks.find(({ id }) => id === around)?.dependsOn ?? [];
  const tasks = plan.tasks
    .filter(({ id, dependsOn }) => !around || id === around || awaited.includes(id) || dependsOn.includes(around))
    .map(({ id, title, dependsOn }) => ({
      id,
      title,
      dependsOn,
      score: schedule.scores[id]?.score,
      mark: markOfMisses(misses.get(id) ?? []),
    }));
  const drawn = new Set(tasks.map(({ id }) => id));
  const narrow = (ids: string[]): string[] => ids.filter((id) => drawn.has(id));
  return (
    <PlanGraph
      tasks={tasks}
      waves={schedule.waves.map(narrow)}
      unscheduled={narrow(schedule.unscheduled)}
      selected={around}
      onSelect={openTask}
    />
  );
}
