import type { PlanTask } from "@/lib/formats/task-plan/model";
import { groupBy, unique } from "../../collections";
import type { Unit } from "../../dispatch/model";
import { scoreTasks } from "../../task-plans/score";
import { SECURITY_TOPICS, topicsIn } from "../high-value/words";
import type { PlanItem } from "../plan";

type Handed = PlanItem & { agent: string };

export const unitIdOf = ({ tests, agent }: Pick<PlanItem, "tests"> & { agent?: string }): string =>
  `${tests[0].file} (${agent})`;

const touchesSecurity = ({ category, tests }: Handed): boolean =>
  category === "security-sensitive-behavior" ||
  tests.some(({ file, suite, title }) =>
    topicsIn([file, ...suite, title].join(" ")).some((topic) => SECURITY_TOPICS.includes(topic)),
  );

/** The items as a planner would describe them, so that one rubric scores both kinds of work. */
function taskOf(id: string, items: Handed[]): PlanTask {
  const place = { at: [], line: 0 };
  const declaredFiles = unique(items.flatMap(({ files }) => files.map(({ path }) => path)));
  const facets = {
    ...{ ...place, breadth: declaredFiles.length, novelty: "imitate", logic: "none", uncertainty: "low" },
    testSurface: items.some(({ action }) => action === "add") ? "new-tests" : "update-existing",
    risks: items.filter(touchesSecurity).map(({ tests }) => ({ ...place, class: "security", cite: tests[0].file })),
  };
  const title = `Edit tests: ${items.map(({ tests }) => tests[0].title).join("; ")}`;
  const absent = { requirements: null, grounding: null, tddSpec: null, scoreOverride: null };
  return { ...place, ...absent, id, title, declaredFiles, dependsOn: [], facets };
}

/** One for each test file and agent command. None is proved by itself, since the run validates the whole change. */
export function unitsOf(items: Handed[]): Unit[] {
  const groups = [...groupBy(items, unitIdOf)].map(([id, own]) => ({
    task: taskOf(id, own),
    agent: own[0]?.agent ?? "",
  }));
  const scores = scoreTasks(groups.map(({ task }) => task));
  return groups.map(({ task: { id, title, declaredFiles: files }, agent }) => ({
    ...{ id, title, files, agent, dependsOn: [], proof: "none" },
    score: scores[id]?.score ?? 0,
  }));
}
