import { Check, Circle, Minus, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { TaskView } from "@/lib/services/dispatch/view-types";
import type { Mark } from "../ui/badge";
import { Code } from "../ui/text";

const COLOURS = { neutral: "text-muted", accent: "text-accent", good: "text-good", warn: "text-warn", bad: "text-bad" };

function rowsOf({ files, check, kept, status }: TaskView): [path: string, mark: Mark][] {
  if (!check) return files.map((path) => [path, ["Declared", "neutral", Circle]]);
  const markOf = (path: string): Mark => {
    if (!check.stray.includes(path)) return ["Touched", "good", Check];
    if (kept.includes(path)) return ["Not declared, kept", "warn", TriangleAlert];
    return [status === "done" ? "Not declared, discarded" : "Not declared", "warn", TriangleAlert];
  };
  return [
    ...check.touched.map((path): [string, Mark] => [path, markOf(path)]),
    ...check.unused.map((path): [string, Mark] => [path, ["Declared, not touched", "neutral", Minus]]),
  ];
}

/** The files that a task touched, against those that it declared. */
export function FileCheck({ task }: { task: TaskView }): ReactNode {
  return (
    <ul className="space-y-1">
      {rowsOf(task).map(([path, [label, tone, Icon]]) => (
        <li key={path} className="flex items-baseline gap-2">
          <Icon aria-hidden className={`size-3.5 shrink-0 translate-y-0.5 ${COLOURS[tone]}`} />
          <Code>{path}</Code>
          <span className="ml-auto shrink-0 text-muted text-xs">{label}</span>
        </li>
      ))}
    </ul>
  );
}
