import { listOf } from "@/lib/formats/sentence";
import { type Facets, lineOf, type PlanTask, type TaskPlan, type TddEntry } from "@/lib/formats/task-plan/model";
import { unique } from "../../collections";
import { referencesIn, resolveCoveredBy } from "./covered-by";
import { choiceMends, type Finding, inPlan, type Mend, meantBy, mend, type Outcome, withHint } from "./outcome";
import { type OwnedEntry, type Survey, tddEntriesOf } from "./survey";

const WRITES_A_TEST = ["new-surface", "behavior-change"];
const DISPOSITIONS = [...WRITES_A_TEST, "covered-by-existing", "no-behavior", "no-runner"];

function derivedFrom({ novelty, testSurface }: Facets): string[] {
  if (novelty === "mechanical" && testSurface === "none") return ["no-behavior"];
  return novelty === "mechanical" && testSurface === "update-existing" ? ["covered-by-existing"] : WRITES_A_TEST;
}

const switchTo = (entry: TddEntry, values: string[]): Mend[] =>
  values.map((value) => mend(`Make it ${value}`, { at: [...entry.at, "disposition"], value }));

interface Run {
  survey: Survey;
  tasks: Map<string, PlanTask>;
  /** An entry that takes a test runner for granted. */
  runnerUser: TddEntry | undefined;
  notes: string[];
}

/** A complaint follows the words "T1 is no-behavior, but". */
type Complaint = { but: string; hint?: string; mends?: Mend[]; field?: string };
type Rule = (entry: TddEntry, task: PlanTask | null, run: Run) => Complaint[];

const riskIsTested: Rule = (entry, task, { tasks }) => {
  const risks = [task, tasks.get(entry.task)].flatMap((owner) => owner?.facets?.risks ?? []);
  if (risks.length === 0 || !["covered-by-existing", "no-behavior"].includes(entry.disposition)) return [];
  const classes = listOf(unique(risks.map((risk) => risk.class)), 8);
  return [
    {
      but: `a task with a risk (${classes}) needs a test of its own`,
      mends: switchTo(entry, WRITES_A_TEST.toReversed()),
    },
  ];
};

const testIsDescribed: Rule = ({ disposition, givenWhenThen, skeleton }) => {
  const lacking = [givenWhenThen ? [] : "given_when_then", skeleton ? [] : "skeleton"].flat();
  return WRITES_A_TEST.includes(disposition) && lacking.length > 0
    ? [{ but: `has no ${lacking.join(" and no ")}` }]
    : [];
};

const coverResolves: Rule = (entry, task, { survey, notes }) => {
  if (entry.disposition !== "covered-by-existing") return [];
  const references = referencesIn(entry.coveredBy);
  if (references.length === 0) return [{ but: "has no covered_by" }];
  return references.flatMap((written) => {
    const resolution = resolveCoveredBy(written, survey);
    if ("doubt" in resolution) {
      if (resolution.doubt) notes.push(`${task?.id ?? "The run"} is covered by ${written}, but ${resolution.doubt}.`);
      return [];
    }
    const value = references.length === 1 && resolution.instead;
    const mends = value ? [mend(`Use ${value}`, { at: [...entry.at, "covered_by"], value })] : [];
    const { cause, hint } = resolution;
    return { but: `its covered_by, ${written}, does not resolve: ${cause}`, hint, mends, field: "covered_by" };
  });
};

const nothingToTest: Rule = (entry, task) => {
  const facets = task?.facets;
  if (entry.disposition !== "no-behavior" || !facets || facets.testSurface === "none") return [];
  const mends = [
    ...switchTo(entry, derivedFrom(facets)),
    mend("Set test_surface to none", { at: [...facets.at, "test_surface"], value: "none" }),
  ];
  return [{ but: `that needs test_surface: none, and it has ${facets.testSurface ?? "no test_surface"}`, mends }];
};

const reasonIsGiven: Rule = (entry, task) => {
  if (entry.reason) return [];
  if (entry.disposition === "no-behavior" || entry.disposition === "no-runner") return [{ but: "gives no reason" }];
  // A risk is reason enough to write a test, and no reason excuses not writing one.
  if (!task?.facets || task.facets.risks.length > 0) return [];
  const derived = derivedFrom(task.facets);
  if (derived.includes(entry.disposition)) return [];
  const but = `its facets derive ${derived.join(" or ")}, and it gives no reason for departing from that`;
  return [{ but, mends: switchTo(entry, derived) }];
};

const runnerIsLackedByAll: Rule = ({ disposition }, _, { runnerUser }) =>
  disposition === "no-runner" && runnerUser
    ? [{ but: `that holds for the whole run, and the entry on line ${runnerUser.line} is ${runnerUser.disposition}` }]
    : [];

const RULES = [riskIsTested, testIsDescribed, coverResolves, nothingToTest, reasonIsGiven, runnerIsLackedByAll];

function ownerless(entry: TddEntry, { tasks }: Run): Finding {
  const meant = meantBy(entry.task, tasks.keys());
  const mends = meant ? [mend(`Give it to ${meant}`, { at: [...entry.at, "task"], value: meant })] : [];
  const message = `A tdd_spec entry names ${entry.task ? `${entry.task}, an unknown task` : "no task"}.`;
  return inPlan(null, lineOf(entry, "task"), message, [...mends, mend("Remove the entry", { at: entry.at })]);
}

function checkEntry({ entry, task }: OwnedEntry, run: Run): Finding[] {
  const { disposition, requirement } = entry;
  if (!task && disposition !== "no-runner") return [ownerless(entry, run)];
  const [id, line] = [task?.id ?? null, lineOf(entry, "disposition")];
  const subject = `${id ?? "The run"}${requirement && `, for ${requirement},`}`;
  if (!DISPOSITIONS.includes(disposition)) {
    const given = disposition ? `has the disposition "${disposition}"` : "has no disposition";
    const mends = choiceMends(disposition, DISPOSITIONS, [...entry.at, "disposition"]);
    return [inPlan(id, line, `${subject} ${given}. It must be one of ${DISPOSITIONS.join(", ")}.`, mends)];
  }
  return RULES.flatMap((rule) => rule(entry, task, run)).map(({ but, hint, mends, field }) =>
    withHint(inPlan(id, field ? lineOf(entry, field) : line, `${subject} is ${disposition}, but ${but}.`, mends), hint),
  );
}

/** Leaving the entry out must not get a risky task the disposition that it may not claim. */
function untestedRisk({ id, line, facets }: PlanTask): Finding[] {
  const derived = facets?.risks.length ? derivedFrom(facets) : WRITES_A_TEST;
  if (derived === WRITES_A_TEST) return [];
  return [
    inPlan(
      id,
      line,
      `${id} has no tdd_spec entry, so it derives ${derived}, but a task with a risk needs a test of its own.`,
    ),
  ];
}

export function disposition(plan: TaskPlan, survey: Survey): Outcome {
  const entries = tddEntriesOf(plan);
  if (entries.length === 0) return { skipped: "No task has a tdd_spec." };
  if (entries.every(({ entry }) => !entry.disposition)) return { skipped: "No tdd_spec entry has a disposition." };
  const needsRunner = [...WRITES_A_TEST, "covered-by-existing"];
  const run: Run = {
    survey,
    tasks: new Map(plan.tasks.map((task) => [task.id, task])),
    runnerUser: entries.find(({ entry }) => needsRunner.includes(entry.disposition))?.entry,
    notes: [],
  };
  const misses = entries.flatMap((owned) => checkEntry(owned, run));
  const isExempt = entries.some(({ entry }) => entry.disposition === "no-runner");
  const silent = isExempt ? [] : plan.tasks.filter(({ tddSpec }) => !tddSpec?.length);
  if (silent.length > 0)
    run.notes.push(
      `There is no tdd_spec entry for ${listOf(
        silent.map(({ id }) => id),
        8,
      )}.`,
    );
  return { misses: [...misses, ...silent.flatMap(untestedRisk)], notes: run.notes };
}
