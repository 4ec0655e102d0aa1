import { plural } from "@/lib/formats/text";
import type { FoundPlan } from "@/lib/services/task-plans/unchecked";
import type { Duty } from "../overview/to-do";
import { Badge } from "../ui/badge";

/** One row however many there are, since the form lists them all. */
export function planDuties(base: string, plans: FoundPlan[]): Duty[] {
  const [first] = plans;
  if (!first) return [];
  const { repository, path, tasks } = first;
  const isOnly = plans.length === 1;
  return [
    {
      title: isOnly ? `A new plan of ${plural(tasks, "task")}` : `${plans.length} new task plans`,
      detail: `${path} in ${repository}${isOnly ? "" : `, and ${plans.length - 1} more`}`,
      badge: <Badge>Not checked</Badge>,
      href: `${base}/proposals/new/task-plan`,
      action: isOnly ? "Check the plan" : "Choose one",
    },
  ];
}
