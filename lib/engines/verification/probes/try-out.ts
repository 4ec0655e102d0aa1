import { methodOf } from "./actions";
import { pathInputs } from "./inputs/address";
import { type Outcome, Untellable } from "./model";
import { isBroken } from "./oracle/breakage";
import { errorInside } from "./oracle/error-inside";
import { answerOf, claimsSuccess } from "./oracle/outcome";
import { isSame } from "./oracle/records";
import type { Sent } from "./player";
import type { Reading } from "./readers";
import type { Trial } from "./trial";
import { isReference, unknownIn, type Variant } from "./variants";

export interface Tried extends Sent {
  variant: Variant;
  /** It claims success, with no error inside. */
  isAccepted: boolean;
  /** It broke, but that is no fault of this variant's. */
  isExcused: boolean;
  /** Empty unless they were asked for. */
  before: Reading[];
  /** Empty unless a write was accepted. */
  readings: Reading[];
}

/** More of one kind tell the fixer nothing new. */
const MOST_FINDINGS = 3;

/** An odd id is also an unknown one. If that alone breaks the step, the probe for unknown ids reports it. */
async function isMasked(trial: Trial, { input, isUnknown }: Variant, outcome: Outcome): Promise<boolean> {
  if (!input || isUnknown || !isBroken(outcome) || !isReference(input)) return false;
  const attempt = await trial.player.prepare();
  const plain = await trial.player.send(attempt, unknownIn(input).apply(attempt.action, attempt.token));
  return isBroken(plain.outcome) && answerOf(plain.outcome) === answerOf(outcome);
}

/** Sends each variant with new values, and judges nothing. */
export async function* sendEach(
  trial: Trial,
  variants: Variant[],
  { readsBefore = false } = {},
): AsyncGenerator<Tried> {
  const control = await trial.control();
  for (const variant of variants) {
    if (trial.hasSpoilt || trial.findings.filter(({ severity }) => severity === "CRITICAL").length >= MOST_FINDINGS)
      return;
    const attempt = await trial.player.prepare();
    const action = variant.apply(attempt.action, attempt.token);
    const before = readsBefore ? await trial.read({ ...attempt, action }) : [];
    const sent = await trial.player.send(attempt, action);
    const { outcome } = sent;
    if (outcome.code === 429) throw new Untellable("The application limits the rate of requests.", true);
    // Without its new value, a variant may clash with the same variant from an earlier probe.
    const mayClash = variant.input && !JSON.stringify(action).includes(attempt.token);
    if (outcome.code === 409 && mayClash && !trial.isRetry) throw new Untellable("It met an earlier record.", true);
    const masked = await isMasked(trial, variant, outcome);
    if (masked) trial.maskedInput = variant.input?.label ?? null;
    else trial.variantsTried++;
    const isExcused = masked || (variant.isHuge === true && outcome.ending === "closed");
    const isAccepted = claimsSuccess(outcome) && !errorInside(outcome, control.outcome);
    const readings = isAccepted ? await trial.read(sent) : [];
    yield { ...sent, variant, isAccepted, isExcused, before, readings };
    trial.hasSpoilt ||= readings.some((each) => isBroken(each.outcome) && trial.usualReading(each.key));
    if (outcome.ending === "hung") return;
  }
}

/** Reports what the variant broke, then or afterwards. True if its own outcome was sound. */
export function checkSoundness(trial: Trial, { variant, outcome, readings, isExcused }: Tried): boolean {
  const lead = `With ${variant.label}, ${trial.name}`;
  trial.reportBrokenReaders(`${lead} was accepted, and then`, readings);
  return !isExcused && !trial.reportBreakage(lead, outcome, variant.isFarFetched && outcome.ending === "answered");
}

/** Sends each variant, reports what breaks, and gives those that were accepted. */
export async function tryOut(trial: Trial, variants: Variant[]): Promise<Tried[]> {
  const accepted: Tried[] = [];
  for await (const tried of sendEach(trial, variants))
    if (checkSoundness(trial, tried) && tried.isAccepted) accepted.push(tried);
  return accepted;
}

/** Asks for an unknown id wherever the record that a POST made could be read, though the scenario has no such step. */
export async function readUnknownRecords(trial: Trial): Promise<(Reading & { known: Outcome; token: string })[]> {
  const control = await trial.control();
  const found = control.readings.filter(({ key, outcome }) => /^(item|location)$/.test(key) && claimsSuccess(outcome));
  const results = [];
  for (const reading of methodOf(control.action) === "POST" ? found : []) {
    const id = reading.action.kind === "http" && pathInputs(reading.action.call).at(-1);
    // A route that ignores the id, and shows the collection, is no record's.
    if (!id || control.readings.some(({ via, outcome }) => via === "collection" && isSame(outcome, reading.outcome)))
      continue;
    const token = trial.subject.newToken();
    const outcome = await trial.subject.perform(unknownIn(id).apply(reading.action, token));
    trial.variantsTried++;
    results.push({ ...reading, outcome, known: reading.outcome, token });
  }
  return results;
}
