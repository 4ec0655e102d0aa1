import { nameOf } from "../actions";
import type { Attempt } from "../lead-up";
import { Untellable } from "../model";
import type { Reading } from "../readers";
import type { Trial } from "../trial";
import { answerOf, claimsSuccess } from "./outcome";
import { fieldsLacking, itemsOf } from "./records";

/** A record that has appeared since `before`, and lacks fields that the good request's record has. */
function halfWritten(reading: Reading, before: Reading[], wholeToken: string): string[] {
  const earlier = before.find(({ key }) => key === reading.key);
  const known = (earlier && itemsOf(earlier.outcome))?.map((item) => JSON.stringify(item));
  const whole = known?.find((item) => item.toLowerCase().includes(wholeToken)) ?? known?.at(-1);
  const items = itemsOf(reading.outcome) ?? [];
  if (!known || !whole || items.length <= known.length) return [];
  const added = items.filter((item) => !known.includes(JSON.stringify(item)));
  return added.flatMap((item) => fieldsLacking(item, JSON.parse(whole)));
}

/** After an interruption, everything can be read, no record is half there, and the good request works. */
export async function judgeAftermath(trial: Trial, lead: string, cut: Attempt, before: Reading[]): Promise<void> {
  const control = await trial.control();
  const readings = await trial.read(cut);
  trial.reportBrokenReaders(lead, readings);
  for (const reading of readings) {
    const name = nameOf(reading.action);
    const lacking = halfWritten(reading, before, control.token);
    if (lacking.length > 0)
      trial.report("CRITICAL", 90, `${lead} ${name} shows a half-written record, with no ${lacking.join(" or ")}.`);
    const hasWorked = before.some(({ key, outcome }) => key === reading.key && claimsSuccess(outcome));
    if (reading.action.kind === "run" && hasWorked && !claimsSuccess(reading.outcome) && cut.action.kind === "run") {
      const isGone = /not found|no such|unknown/i.test(reading.outcome.text + reading.outcome.stderr);
      if (!isGone) trial.report("CRITICAL", 85, `${lead} ${name} ${answerOf(reading.outcome)}.`);
    }
  }
  trial.player.startOver();
  await trial.player.play().catch((error: unknown) => {
    if (!(error instanceof Untellable)) throw error;
    trial.report("CRITICAL", 85, `${lead} ${error.message.replace(/^The/, "the")}`);
  });
  trial.hasSpoilt ||= trial.findings.length > 0;
}
