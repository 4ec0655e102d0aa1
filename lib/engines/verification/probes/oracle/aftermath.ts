import { isRecord } from "@/lib/formats/yaml";
import { nameOf } from "../actions";
import type { Attempt } from "../lead-up";
import { type Outcome, Untellable } from "../model";
import { Unrepeatable } from "../player";
import type { Reading } from "../readers";
import type { Control, Trial } from "../trial";
import { isBroken } from "./breakage";
import { answerOf, claimsSuccess } from "./outcome";
import { fieldsLacking, itemsOf, valuesNamed } from "./records";

const STATE = /^(status|state|(is_?)?(complete|committed|ready)d?)$/i;
const OWN_REASON = /stock|insufficient|sold out|capacity|quota|not enough|not found|no such|unknown/i;

/** How a record that has appeared since `before` falls short of the good request's. */
function shortfallOf(reading: Reading, before: Reading[], control: Control): string | null {
  const earlier = before.find(({ key }) => key === reading.key);
  const known = (earlier && itemsOf(earlier.outcome)) ?? [];
  const texts = known.map((item) => JSON.stringify(item));
  const whole = known.at(texts.findIndex((text) => text.toLowerCase().includes(control.token)));
  const items = itemsOf(reading.outcome) ?? [];
  const added = items.filter(isRecord).find((item) => !texts.includes(JSON.stringify(item)));
  if (!whole || !added || items.length <= known.length) return null;
  const lacking = fieldsLacking(added, whole);
  if (lacking.length > 0) return `with no ${lacking.join(" or ")}`;
  const usual = [known, control.outcome.reply.json];
  const stuck = Object.entries(added).find(
    ([name, value]) => STATE.test(name) && !valuesNamed(usual, name).includes(value),
  );
  return stuck ? `whose ${stuck[0]} is ${JSON.stringify(stuck[1])}` : null;
}

/** A refusal that an interruption explains, as by a lock. A forgotten record or an empty shelf explains others. */
function isJammed(outcome: Outcome): boolean {
  if (isBroken(outcome)) return true;
  const isRefused = outcome.kind === "run" ? outcome.code !== 0 : outcome.code === 409 || outcome.code === 423;
  return isRefused && !OWN_REASON.test(outcome.text + outcome.stderr);
}

/** Earlier probes may have used something up, so a refusal counts only once it is seen on a rewound application. */
export function reportJam(trial: Trial, lead: string, outcome: Outcome): void {
  const message = `${lead} ${answerOf(outcome)}.`;
  if (trial.findings.length > 0) return;
  if (!isJammed(outcome) || !(trial.isRetry || isBroken(outcome)))
    throw new Untellable(`${message} That may have another cause.`, true);
  trial.report("CRITICAL", 85, message);
}

/** After an interruption, everything can be read, no record is half there, and the good request works. */
export async function judgeAftermath(trial: Trial, lead: string, cut: Attempt, before: Reading[]): Promise<void> {
  const control = await trial.control();
  const readings = await trial.read(cut);
  // A reader that breaks on a record that is not there yet is no fault of the interruption's.
  const wasBroken = ({ key }: Reading): boolean => before.some((each) => each.key === key && isBroken(each.outcome));
  trial.reportBrokenReaders(
    lead,
    readings.filter((reading) => !wasBroken(reading)),
  );
  for (const reading of readings) {
    const name = nameOf(reading.action);
    const shortfall = shortfallOf(reading, before, control);
    if (shortfall) trial.report("CRITICAL", 90, `${lead} ${name} shows a half-written record, ${shortfall}.`);
    const hasWorked = before.some(({ key, outcome }) => key === reading.key && claimsSuccess(outcome));
    if (hasWorked && isJammed(reading.outcome))
      trial.report("CRITICAL", 85, `${lead} ${name} ${answerOf(reading.outcome)}.`);
  }
  trial.player.moveOn();
  try {
    await trial.player.play();
  } catch (error) {
    if (!(error instanceof Unrepeatable && error.outcome)) throw error;
    reportJam(trial, `${lead} the good ${error.stepName}`, error.outcome);
  }
  trial.hasSpoilt ||= trial.findings.length > 0;
}
