import { isRead, isRemoval, nameOf } from "../actions";
import type { Outcome } from "../model";
import { judgeAftermath } from "../oracle/aftermath";
import { claimsSuccess, isMissing } from "../oracle/outcome";
import { timesShown } from "../oracle/records";
import type { Control, Trial } from "../trial";
import type { Rule } from "./rule";

/** Shares of the good run's time. A command spends its first part starting up. */
const MOMENTS = { http: [0.5], run: [0.6, 0.85] };

/** Whether the good request's record can still be read. Null if no reader showed it, or none can say now. */
async function isKept(trial: Trial, control: Control): Promise<boolean | null> {
  const shows = (outcome: Outcome): boolean => claimsSuccess(outcome) && timesShown(outcome, control.token) > 0;
  const witnesses = control.readings.filter(({ outcome }) => shows(outcome));
  const outcomes: Outcome[] = [];
  for (const { action } of witnesses) outcomes.push(await trial.subject.perform(action));
  if (outcomes.some(shows)) return true;
  return outcomes.some((outcome) => claimsSuccess(outcome) || isMissing(outcome)) ? false : null;
}

export const killedMidway: Rule = {
  id: "killed-midway",
  category: "interruption",
  priority: "L",
  expected: "Killed midway and started again, it opens its store, has no half-written record, and works.",
  whyNeeded: "Deployments and crashes end a process between two writes.",
  appliesTo: (good) => !isRead(good) && !isRemoval(good),
  async run(trial) {
    const control = await trial.control();
    const { outcome: second } = await trial.player.play();
    const tookMs = Math.min(control.outcome.reply.durationMs, second.reply.durationMs);
    const lead = `After a kill during ${nameOf(control.action)},`;
    // A later write may rightly replace it, or push it off a list's first page.
    const canTell = (await isKept(trial, control)) === true;
    for (const share of MOMENTS[control.action.kind]) {
      const cut = await trial.player.prepare();
      const before = await trial.read(cut);
      const problem = await trial.subject.killDuring(cut.action, Math.round(tookMs * share));
      if (problem) {
        trial.hasSpoilt = true;
        trial.report("CRITICAL", 95, `${lead} the application did not start again. ${problem}`);
        return undefined;
      }
      const kept = canTell ? await isKept(trial, control) : null;
      await judgeAftermath(trial, lead, cut, before);
      if (trial.findings.length > 0) return undefined;
      const hasItem = control.readings.some(
        ({ via, outcome }) => via !== "collection" && timesShown(outcome, control.token) > 0,
      );
      if (kept && hasItem && (await isKept(trial, control)) === false) {
        trial.report("CRITICAL", 85, `${lead} the next write took the place of an earlier record.`);
      }
      if (kept !== false) continue;
      // A command has no memory but its store.
      if (!trial.promises.isDurable && control.action.kind === "http") {
        return "It started again and works. It forgot its records, and the Spec does not say that it keeps them.";
      }
      trial.report("CRITICAL", 90, `${lead} a record that had been confirmed before was gone.`);
      return undefined;
    }
    return "It started again and works, with no half-written record.";
  },
};
