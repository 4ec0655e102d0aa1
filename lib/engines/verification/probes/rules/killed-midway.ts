import { isRead, isRemoval, methodOf, nameOf } from "../actions";
import type { Outcome } from "../model";
import { judgeAftermath } from "../oracle/aftermath";
import { claimsSuccess, isMissing } from "../oracle/outcome";
import { isSame, mayBePage, timesShown } from "../oracle/records";
import type { Reading } from "../readers";
import type { Control, Trial } from "../trial";
import type { Rule } from "./rule";

/** A command spends its first part starting up, and a service may write just after its reply. */
const momentsOf = ({ action }: Control, tookMs: number): number[] =>
  (action.kind === "run" ? [tookMs * 0.6, tookMs * 0.85] : [tookMs / 2, tookMs + 20]).map(Math.round);

/** Whether the good request's record can still be read. Null if no reader showed it, or none can say now. */
async function isKept(trial: Trial, control: Control): Promise<boolean | null> {
  const shows = ({ key, outcome: usual }: Reading, outcome: Outcome): boolean =>
    claimsSuccess(outcome) &&
    (timesShown(outcome, control.token) > 0 || (/^(item|location)$/.test(key) && isSame(usual, outcome)));
  let verdict: boolean | null = null;
  for (const witness of control.readings.filter((reading) => shows(reading, reading.outcome))) {
    const outcome = await trial.subject.perform(witness.action);
    if (shows(witness, outcome)) return true;
    if ((claimsSuccess(outcome) && !mayBePage(outcome)) || isMissing(outcome)) verdict = false;
  }
  return verdict;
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
    // A later write may rightly replace it.
    const isOwnRecord = control.isNew || methodOf(control.action) === "POST";
    const canTell = isOwnRecord && (await isKept(trial, control)) === true;
    for (const afterMs of momentsOf(control, tookMs)) {
      const cut = await trial.player.prepare();
      const before = await trial.read(cut);
      const problem = await trial.subject.killDuring(cut.action, afterMs);
      if (problem) {
        trial.hasSpoilt = true;
        trial.report("CRITICAL", 95, `${lead} the application did not start again. ${problem}`);
        return undefined;
      }
      const kept = canTell ? await isKept(trial, control) : null;
      await judgeAftermath(trial, lead, cut, before);
      if (trial.findings.length > 0) return undefined;
      const hasItem = control.readings.some(
        ({ key, outcome }) => /^(item|location)$/.test(key) && claimsSuccess(outcome),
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
