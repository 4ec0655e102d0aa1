import type { Step } from "@/lib/formats/verification/model";
import { isRead, isRemoval, methodOf, nameOf } from "./actions";
import { freshPlans } from "./fresh";
import { inputsOf } from "./inputs";
import { type Attempt, after, attemptOf, type DrivenStep, isGood, type LeadUp, NO_LEAD_UP } from "./lead-up";
import type { Lessons } from "./lessons";
import { type Driven, type Outcome, type Subject, Untellable } from "./model";
import { errorInside } from "./oracle/error-inside";
import { answerOf, claimsSuccess } from "./oracle/outcome";
import { valuesNamed } from "./oracle/records";

export interface Sent extends Attempt {
  outcome: Outcome;
}

/** A POST that answers with the caller's old value has found the caller's record, by an input that was not made new. */
function isReplayed(step: DrivenStep, labels: string[], { reply }: Outcome): boolean {
  const varied = inputsOf(step).filter(({ label }) => methodOf(step) === "POST" && labels.includes(label));
  return varied.length > 0 && varied.every(({ name, value }) => valuesNamed(reply.json, name)[0] === value);
}

const isSuccess = (outcome: Outcome): boolean => claimsSuccess(outcome) && !errorInside(outcome, null);

export class Unrepeatable extends Untellable {
  constructor(
    readonly stepName: string,
    readonly outcome: Outcome | null,
  ) {
    super(`The good ${stepName} could not be repeated${outcome ? `: it ${answerOf(outcome)}` : ""}.`, true);
  }
}

/** Replays a good scenario up to one step, with values of its own, so that no probe meets another's records. */
export class Player {
  private leadUp: LeadUp | null = null;

  constructor(
    private readonly subject: Subject,
    private readonly earlier: Step[],
    private readonly step: DrivenStep,
    private readonly lessons: Lessons,
  ) {}

  /** The earlier steps are played again before the next attempt. */
  startOver(): void {
    this.leadUp = null;
  }

  /** After an attempt that may or may not have been stored. */
  moveOn(): void {
    this.lessons.serial++;
    this.startOver();
  }

  /** The step with new values, not yet sent. */
  async prepare(): Promise<Attempt> {
    const leadUp = await this.playEarlier();
    const labels = this.lessons.freshInputs.get(JSON.stringify(this.step)) ?? [];
    return attemptOf(this.step, leadUp, labels, this.subject.newToken(), this.lessons.serial);
  }

  async send(attempt: Attempt, action: Driven = attempt.action): Promise<Sent> {
    const outcome = await this.subject.perform(action);
    const hasWritten = claimsSuccess(outcome) && !isRead(action);
    if (hasWritten) this.lessons.serial++;
    if (hasWritten || outcome.ending === "crashed") this.startOver();
    return { ...attempt, ...after(this.step, attempt, outcome), action, outcome };
  }

  /** The step with new values, sent and accepted. `beforehand` is called before each try. */
  async play(beforehand?: (attempt: Attempt) => Promise<void>): Promise<Sent> {
    const sent = await this.playStep(this.step, () => this.playEarlier(), beforehand);
    if (!isRead(this.step)) this.startOver();
    return sent;
  }

  private async playEarlier(): Promise<LeadUp> {
    if (this.leadUp) return this.leadUp;
    let leadUp = NO_LEAD_UP;
    for (const step of this.earlier.filter(isGood)) {
      if (isRead(step) && Object.keys(step.save).length === 0) continue;
      const before = leadUp;
      leadUp = await this.playStep(step, async () => before);
    }
    this.leadUp = leadUp;
    return leadUp;
  }

  private async playStep(
    step: DrivenStep,
    leadUpOf: () => Promise<LeadUp>,
    beforehand?: (attempt: Attempt) => Promise<void>,
  ): Promise<Sent> {
    const key = JSON.stringify(step);
    const learnt = this.lessons.freshInputs.get(key);
    const { renamed } = await leadUpOf();
    const saved = inputsOf(step)
      .map(({ value }) => String(value))
      .filter((value) => value.includes("${"));
    const plans = isRemoval(step) ? [[]] : freshPlans(step, new Set([...renamed.keys(), ...saved]));
    let last: Outcome | null = null;
    for (const labels of learnt ? [learnt, ...plans] : plans) {
      const attempt = attemptOf(step, await leadUpOf(), labels, this.subject.newToken(), this.lessons.serial);
      await beforehand?.(attempt);
      const outcome = await this.subject.perform(attempt.action);
      // With the caller's own values, the reply is what the caller calls good, whatever it holds.
      if (labels.length === 0 ? claimsSuccess(outcome) : isSuccess(outcome) && !isReplayed(step, labels, outcome)) {
        this.lessons.freshInputs.set(key, labels);
        this.lessons.serial++;
        return { ...attempt, ...after(step, attempt, outcome), outcome };
      }
      if (!learnt || !last) last = outcome;
      if (outcome.ending === "crashed") this.startOver();
      if (outcome.ending === "hung" || outcome.code === 429) break;
    }
    throw new Unrepeatable(nameOf(step), last);
  }
}
