import { CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import { endsBatch, mayBeReviewed } from "@/lib/engines/dispatch/forecast";
import type { Rules, Unit } from "@/lib/engines/dispatch/model";
import type { TaskView } from "@/lib/services/dispatch/view-types";
import { Badge, MarkBadge } from "../ui/badge";
import { Code } from "../ui/text";
import { TASK_MARKS } from "./marks";

export const PROOFS: Record<Unit["proof"], string> = {
  "red-green": "Red, then green",
  green: "Tests must pass",
  none: "No test",
};

interface WaveListProps {
  /** Each has a status once the work has begun. */
  tasks: (Unit & { status?: TaskView["status"] })[];
  waves: string[][];
  rules: Rules;
}

/** What is handed to whom, in order, and where it stops for a person. */
export function WaveList({ tasks, waves, rules }: WaveListProps): ReactNode {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const left = waves
    .map((ids, index) => ({ number: index + 1, members: ids.flatMap((id) => byId.get(id) ?? []) }))
    .filter(({ members }) => members.length > 0);
  return (
    <ol className="divide-y overflow-hidden rounded-lg border">
      {left.map(({ number, members }, index) => (
        <li key={number} className="divide-y">
          <h3 className="bg-panel px-3 py-1.5 font-medium text-muted text-xs">Wave {number}</h3>
          <ul className="divide-y">
            {members.map((task) => (
              <li
                key={task.id}
                id={`task-${task.id}`}
                className="flex flex-wrap items-baseline gap-x-4 gap-y-0.5 px-3 py-2 target:bg-accent-soft"
              >
                <span className="wrap-anywhere min-w-0 grow basis-full sm:basis-64">
                  <span className="mr-2 font-medium font-mono text-xs">{task.id}</span> {task.title}{" "}
                  {mayBeReviewed(task, rules) && (
                    <Badge tone="warn">Security review{rules.securityReview === "ask" && " offered"}</Badge>
                  )}
                </span>
                <span className="text-muted text-xs sm:w-26">
                  {task.status ? <MarkBadge mark={TASK_MARKS[task.status]} /> : PROOFS[task.proof]}
                </span>
                <span className="text-muted text-xs tabular-nums sm:w-14">Score {task.score}</span>
                <span className="sm:w-28">
                  <Code>{task.agent}</Code>
                </span>
              </li>
            ))}
          </ul>
          {index < left.length - 1 && endsBatch(number, rules) && (
            <p className="flex items-center gap-1.5 px-3 py-1.5 text-warn text-xs">
              <CirclePause aria-hidden className="size-3.5" /> Pauses for you
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}
