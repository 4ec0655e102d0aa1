import { TOP_SCORE } from "@/lib/formats/band-rows";
import type { PlanTask } from "@/lib/formats/task-plan/model";
import { groupBy, unique } from "../collections";
import type { Score } from "./model";

/** The least that a task with a risk scores, and the score from which work gets a security review. */
export const RISK_FLOOR = 70;

export const FACET_POINTS = {
  novelty: { mechanical: 0, imitate: 8, "new-surface": 18, "novel-algorithm": 30 },
  logic: { none: 0, branching: 8, stateful: 16, algorithmic: 24 },
  testSurface: { none: 0, "update-existing": 4, "new-tests": 8 },
  uncertainty: { low: 0, medium: 6, high: 12 },
} as const;

const MOST_LINKS_COUNTED = 3;
type Term = Score["terms"][number];

function breadthTerm(entries: number): Term {
  const points = entries <= 1 ? 2 : entries <= 3 ? 6 : entries <= 5 ? 10 : 15;
  return { label: `breadth ${entries}`, points };
}

/** A value that is missing or wrong adds nothing, and says so. The facets gate reports it. */
function facetTerm(name: string, table: Record<string, number>, value: string | null | undefined): Term {
  if (!value) return { label: `${name} not given`, points: 0 };
  if (!Object.hasOwn(table, value)) return { label: `${name} not recognised`, points: 0 };
  return { label: `${name} ${value}`, points: table[value] ?? 0 };
}

const linkTerm = (name: string, count: number, each: number): Term => ({
  label: `${name} ${count}`,
  points: each * Math.min(count, MOST_LINKS_COUNTED),
});

function scoreTask(
  { declaredFiles, facets, scoreOverride }: PlanTask,
  dependencies: number,
  dependents: number,
): Score {
  const terms = [
    breadthTerm(declaredFiles.length),
    facetTerm("novelty", FACET_POINTS.novelty, facets?.novelty),
    facetTerm("logic", FACET_POINTS.logic, facets?.logic),
    facetTerm("test surface", FACET_POINTS.testSurface, facets?.testSurface),
    facetTerm("uncertainty", FACET_POINTS.uncertainty, facets?.uncertainty),
    linkTerm("dependencies", dependencies, 5),
    linkTerm("dependents", dependents, 3),
  ];
  const sum = terms.reduce((total, { points }) => total + points, 0);
  if (scoreOverride?.reason.trim()) {
    const score = Math.min(Math.max(Math.round(scoreOverride.score), 0), TOP_SCORE);
    return { terms, sum, score, adjustment: "override" };
  }
  if (sum > TOP_SCORE) return { terms, sum, score: TOP_SCORE, adjustment: "cap" };
  if (facets?.risks.length && sum < RISK_FLOOR) return { terms, sum, score: RISK_FLOOR, adjustment: "risk" };
  return { terms, sum, score: sum, adjustment: null };
}

/** By task id. Only links between two tasks of the plan count, each once. */
export function scoreTasks(tasks: PlanTask[]): Record<string, Score> {
  const known = new Set(tasks.map(({ id }) => id));
  const dependenciesOf = (task: PlanTask): string[] =>
    unique(task.dependsOn).filter((id) => known.has(id) && id !== task.id);
  const dependents = groupBy(tasks.flatMap(dependenciesOf), (id) => id);
  return Object.fromEntries(
    tasks.map((task) => [task.id, scoreTask(task, dependenciesOf(task).length, dependents.get(task.id)?.length ?? 0)]),
  );
}
