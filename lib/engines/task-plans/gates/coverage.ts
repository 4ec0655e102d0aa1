import { END, type PlanTask, type TaskPlan } from "@/lib/formats/task-plan/model";
import { requirementKey } from "@/lib/formats/task-plan/references";
import type { Requirement } from "@/lib/formats/task-plan/spec/model";
import { inFile, inPlan, type Mend, mend, nearestIs, type Outcome, withHint } from "./outcome";
import { indexOfPaths } from "./paths";
import type { Survey } from "./survey";

const MOST_TASKS_OFFERED = 3;

/** In flow style, `[R1, R2]` is easily written as `"R1, R2"`. */
const keysOf = (ids: string[] | null): string[] => (ids ?? []).flatMap((id) => id.split(",")).map(requirementKey);

/** Tasks that already have a test for it come first, then those whose titles share its words. */
function mendsFor({ id, statement }: Requirement, tasks: PlanTask[]): Mend[] {
  const [key, words] = [requirementKey(id), statement.toLowerCase().match(/\p{L}{4,}/gu) ?? []];
  const fitOf = ({ tddSpec, title }: PlanTask): number =>
    tddSpec?.some(({ requirement }) => requirementKey(requirement) === key)
      ? Number.MAX_SAFE_INTEGER
      : words.filter((word) => title.toLowerCase().includes(word)).length;
  const offered = tasks
    .map((task) => ({ task, fit: fitOf(task) }))
    .sort((a, b) => b.fit - a.fit)
    .slice(0, MOST_TASKS_OFFERED);
  return [
    ...offered.map(({ task }) =>
      mend(`Give ${id} to ${task.id}`, { at: [...task.at, "requirements", END], value: id }),
    ),
    mend(`Descope ${id}`, { at: ["descoped", END], value: { requirement: id, reason: "Descoped in review." } }),
  ];
}

function withoutSpec({ spec, specLink }: TaskPlan, { problems, paths }: Survey): Outcome {
  if (problems.length > 0) return { skipped: "The requirement spec cannot be read." };
  if (!spec) return { skipped: "No requirement spec is linked or given." };
  const cause = `The plan links the spec ${spec}, which was not found.`;
  if (specLink?.isOptional) return { skipped: cause };
  return { misses: [withHint(inPlan(null, specLink?.line ?? 1, cause), nearestIs(indexOfPaths(paths).nearest(spec)))] };
}

export function coverage(plan: TaskPlan, survey: Survey): Outcome {
  const [{ tasks, descoped }, { spec }] = [plan, survey];
  if (tasks.every(({ requirements }) => requirements === null)) return { skipped: "No task has requirements." };
  if (!spec) return withoutSpec(plan, survey);
  if (spec.requirements.length === 0)
    return { skipped: `${spec.path} has no row or list item with a requirement's id.` };
  const known = new Set(spec.requirements.map(({ id }) => requirementKey(id)));
  const answered = new Set([
    ...tasks.flatMap(({ requirements }) => keysOf(requirements)),
    ...keysOf(descoped.map(({ requirement }) => requirement)),
  ]);
  const orphans = spec.requirements.filter(
    ({ id, status }) => !answered.has(requirementKey(id)) && status !== "descoped" && status !== "dropped",
  );
  return {
    misses: orphans.map((orphan) => {
      const message = `No task names ${orphan.id}${orphan.statement && ` (${orphan.statement})`}.`;
      return inFile(spec.path, orphan.line, message, mendsFor(orphan, tasks));
    }),
    notes: [
      ...descoped.map(({ requirement, reason }) => `${requirement} is descoped${reason ? `: ${reason}` : "."}`),
      ...tasks.flatMap(({ id, requirements }) =>
        (requirements ?? [])
          .filter((named) => !keysOf([named]).every((key) => known.has(key)))
          .map((named) => `${id} names ${named}, which the spec does not have.`),
      ),
    ],
  };
}
