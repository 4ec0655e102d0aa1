import { methodOf, nameOf } from "./actions";
import { inputsOf, isNumeric } from "./inputs";
import { pathInputs } from "./inputs/address";
import type { Attempt } from "./lead-up";
import { type Driven, type Outcome, Untellable } from "./model";
import { failureOf, hasDatabaseError, isBroken } from "./oracle/breakage";
import { errorInside } from "./oracle/error-inside";
import { answerOf, claimsSuccess } from "./oracle/outcome";
import { idOf, isSame } from "./oracle/records";
import type { Sent } from "./player";
import type { Reading } from "./readers";
import type { Trial } from "./trial";
import { isReference, unknownIn, type Variant, wordIn } from "./variants";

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

/** An odd id is also an unknown one, and a tag is also no number. What breaks on that alone is another rule's. */
async function isMasked(trial: Trial, { input, isUnknown, isOddText }: Variant, outcome: Outcome): Promise<boolean> {
  if (!input || isUnknown || !isBroken(outcome) || hasDatabaseError(outcome)) return false;
  const plainer = [
    ...(isReference(input) ? [unknownIn(input)] : []),
    ...(isOddText && isNumeric(input) ? [wordIn(input)] : []),
  ];
  for (const variant of plainer) {
    const attempt = await trial.player.prepare();
    const plain = await trial.player.send(attempt, variant.apply(attempt.action, attempt.token));
    if (isBroken(plain.outcome) && answerOf(plain.outcome) === answerOf(outcome)) return true;
  }
  return false;
}

/** A read that asks for the record by name must ask for the name that the variant gave it. */
function following(attempt: Attempt, { input }: Variant, action: Driven): Attempt {
  const valueIn = (each: Driven): unknown => inputsOf(each).find(({ label }) => label === input?.label)?.value;
  const [meant, sent] = [valueIn(attempt.action), valueIn(action)];
  if (typeof sent !== "string" || !sent || !String(meant).toLowerCase().includes(attempt.token)) return attempt;
  return { ...attempt, renamed: new Map([...attempt.renamed].map(([old, now]) => [old, now === meant ? sent : now])) };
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
    const prepared = await trial.player.prepare();
    const action = variant.apply(prepared.action, prepared.token);
    const attempt = following(prepared, variant, action);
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
    trial.hasSpoilt ||= readings.some((each) => failureOf(each.outcome, trial.usualReading(each.key)));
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
  const named = trial.namedReads(encodeURIComponent(idOf(control.outcome) ?? "")).map(nameOf);
  const found = control.readings.filter(
    ({ key, action, outcome }) =>
      (/^(item|location)$/.test(key) || named.includes(nameOf(action))) && claimsSuccess(outcome),
  );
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
