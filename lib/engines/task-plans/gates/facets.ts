import { type Facets, lineOf, type PlanTask, type Risk, type TaskPlan } from "@/lib/formats/task-plan/model";
import { plural } from "@/lib/formats/text";
import { FACET_POINTS } from "../score";
import { choiceMends, type Finding, inPlan, mend, type Outcome } from "./outcome";

const RISK_CLASSES = ["auth", "money", "migration", "security", "concurrency", "data-integrity"];
const KEYS = { novelty: "novelty", logic: "logic", testSurface: "test_surface", uncertainty: "uncertainty" } as const;
const MOST_FILES_OFFERED = 3;

const outsideSet = (id: string, key: string, value: string | null, choices: string[]): string =>
  `${id} has ${value ? `the ${key} "${value}"` : `no ${key}`}. It must be one of ${choices.join(", ")}.`;

function wrongValues({ id }: PlanTask, facets: Facets): Finding[] {
  return (Object.keys(KEYS) as (keyof typeof KEYS)[]).flatMap((name) => {
    const [key, value, choices] = [KEYS[name], facets[name], Object.keys(FACET_POINTS[name])];
    if (value && choices.includes(value)) return [];
    const mends = choiceMends(value, choices, [...facets.at, key]);
    return inPlan(id, lineOf(facets, key), outsideSet(id, key, value, choices), mends);
  });
}

function wrongBreadth({ id, declaredFiles: { length } }: PlanTask, facets: Facets): Finding[] {
  if (facets.breadth === length) return [];
  const given = facets.breadth === null ? "no breadth" : `a breadth of ${facets.breadth}`;
  const mends = [mend(`Set breadth to ${length}`, { at: [...facets.at, "breadth"], value: length })];
  return [
    inPlan(
      id,
      lineOf(facets, "breadth"),
      `${id} has ${given}, but declares ${plural(length, "entry", "entries")}.`,
      mends,
    ),
  ];
}

function wrongRisk({ id, declaredFiles }: PlanTask, risk: Risk): Finding[] {
  const misses: Finding[] = [];
  // The whole risk is written, since it may be a bare word.
  const rewrite = (change: Partial<Risk>): object => ({ class: risk.class, cite: risk.cite, ...change });
  if (!RISK_CLASSES.includes(risk.class)) {
    const mends = choiceMends(risk.class, RISK_CLASSES, [...risk.at, "class"]);
    misses.push(inPlan(id, lineOf(risk, "class"), outsideSet(id, "risk class", risk.class, RISK_CLASSES), mends));
  }
  if (!risk.cite) {
    const files = declaredFiles.slice(0, MOST_FILES_OFFERED);
    const mends = files.map((cite) => mend(`Cite ${cite}`, { at: risk.at, value: rewrite({ cite }) }));
    misses.push(inPlan(id, risk.line, `${id} has a risk${risk.class && ` (${risk.class})`} with no cite.`, mends));
  }
  return misses;
}

function bareOverride({ id, scoreOverride: override }: PlanTask): Finding[] {
  if (!override || override.reason) return [];
  const mends = [mend("Remove the override", { at: override.at })];
  return [inPlan(id, override.line, `${id} overrides its score with no reason.`, mends)];
}

function checkTask(task: PlanTask): Finding[] {
  const { id, line, facets } = task;
  if (!facets) return [inPlan(id, line, `${id} has no facets, though other tasks do.`)];
  return [
    ...wrongBreadth(task, facets),
    ...wrongValues(task, facets),
    ...facets.risks.flatMap((risk) => wrongRisk(task, risk)),
    ...bareOverride(task),
  ];
}

export const facets = ({ tasks }: TaskPlan): Outcome =>
  tasks.every((task) => task.facets === null)
    ? { skipped: "No task has facets." }
    : { misses: tasks.flatMap(checkTask) };
