import { whySetUpFailed } from "@/lib/engines/checks/failure";
import { joinOutcomes, type Outcome } from "@/lib/engines/harness/apply/outcome";
import type { Suite } from "@/lib/engines/harness/apply/suites";
import type { CommandSession } from "../../commands/run";
import { runSuite } from "../../commands/suites";
import { alteredFile } from "../../commands/write-files";
import { restoreEdit, type StoredEdit } from "../../proposals/applied";
import { targetsOf } from "./change";
import { withChange } from "./checkout";
import type { Work } from "./state";

async function runTrial(work: Work, session: CommandSession, suite: Suite, label: string): Promise<Outcome> {
  await work.report(`${label}: ${suite.line}`);
  const { outcome, result } = await runSuite(session, suite, targetsOf(work.proposal));
  const { verdict, executed } = outcome;
  work.ledger.trials.push({
    label,
    command: suite.line,
    verdict,
    executed,
    durationMs: result.durationMs,
    logId: result.id,
  });
  return outcome;
}

const failedWith = (message: string): Outcome => ({
  verdict: "failed",
  executed: null,
  failures: [{ name: "", files: [], message, isAssertion: false }],
});

/** One outcome for each suite. */
async function runAll(work: Work, suites: Suite[], edits: StoredEdit[], label: string): Promise<Outcome[]> {
  await work.report(`${label}: setting up a checkout`);
  return withChange(work, edits, async (session, failedSetUp) => {
    if (failedSetUp) {
      const outcome = failedWith(whySetUpFailed(failedSetUp));
      return suites.map(() => (edits.length > 0 ? outcome : { ...outcome, verdict: "cannot_run" }));
    }
    const outcomes: Outcome[] = [];
    for (const suite of suites) outcomes.push(await runTrial(work, session, suite, label));
    const altered = await alteredFile(session, edits.map(restoreEdit));
    return altered
      ? [...outcomes, failedWith(`The commands changed ${altered}, so its approved bytes were not tested.`)]
      : outcomes;
  });
}

export const runOnChange = async (work: Work, suites: Suite[], edits: StoredEdit[], label: string): Promise<Outcome> =>
  joinOutcomes(await runAll(work, suites, edits, label));

/** Only a verdict that another run would repeat is kept. */
export async function runOnBase(work: Work, suites: Suite[]): Promise<Outcome> {
  const { onBase } = work.ledger;
  const keyOf = ({ folder, line }: Suite): string => `${folder} $ ${line}`;
  const due = suites.filter((suite) => !["passed", "failed"].includes(onBase[keyOf(suite)]?.verdict ?? ""));
  const outcomes = due.length > 0 ? await runAll(work, due, [], "On the base") : [];
  for (const [index, suite] of due.entries()) onBase[keyOf(suite)] = outcomes[index] as Outcome;
  return joinOutcomes(suites.flatMap((suite) => onBase[keyOf(suite)] ?? []));
}
