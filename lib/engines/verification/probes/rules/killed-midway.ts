import { isRead, isRemoval, methodOf, nameOf } from "../actions";
import type { Driven, Moment } from "../model";
import { judgeAftermath } from "../oracle/aftermath";
import { isKept, judgeForgetting } from "../oracle/forgetting";
import { claimsSuccess } from "../oracle/outcome";
import type { Rule } from "./rule";

/** A command spends its first part starting up, and a service may write some time after its reply. */
const momentsOf = ({ kind }: Driven, tookMs: number): Moment[] =>
  kind === "run"
    ? [{ afterMs: tookMs * 10, atFirstWrite: true }, { afterMs: tookMs * 0.8 }]
    : [{ afterMs: tookMs / 2 }, { afterMs: tookMs + 150, atFirstWrite: true }];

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
    for (const moment of momentsOf(control.action, tookMs)) {
      const cut = await trial.player.prepare();
      const before = await trial.read(cut);
      const problem = await trial.subject.killDuring(cut.action, moment);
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
      const loss = `${lead} a record that had been confirmed before was gone`;
      // A command has no memory but its store.
      if (trial.promises.isDurable || control.action.kind === "run") trial.report("CRITICAL", 90, `${loss}.`);
      else await judgeForgetting(trial, loss);
      return "It started again and works. It forgets its records at any restart, and the Spec does not say that it keeps them.";
    }
    return "It started again and works, with no half-written record.";
  },
};
