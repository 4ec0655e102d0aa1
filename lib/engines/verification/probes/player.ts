import type { Step } from "@/lib/formats/verification/model";
import { isRead, isRemoval, nameOf } from "./actions";
import { freshPlans } from "./fresh";
import { inputsOf } from "./inputs";
import { type Attempt, after, attemptOf, type DrivenStep, isGood, type LeadUp, NO_LEAD_UP } from "./lead-up";
import { type Driven, type Outcome, type Subject, Untellable } from "./model";
import { errorInside } from "./oracle/error-inside";
import { answerOf, claimsSuccess } from "./oracle/outcome";

export interface Sent extends Attempt {
  outcome: Outcome;
}

/** Which inputs of each step can be made new. It is found by trying, and serves every probe of one application. */
export type Lessons = Map<string, string[]>;

const isSuccess = (outcome: Outcome): boolean => claimsSuccess(outcome) && !errorInside(outcome, null);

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

  /** The step with new values, not yet sent. */
  async prepare(): Promise<Attempt> {
    const leadUp = await this.playEarlier();
    return attemptOf(this.step, leadUp, this.lessons.get(JSON.stringify(this.step)) ?? [], this.subject.newToken());
  }

  async send(attempt: Attempt, action: Driven = attempt.action): Promise<Sent> {
    const outcome = await this.subject.perform(action);
    if (outcome.ending === "crashed" || (claimsSuccess(outcome) && !isRead(action))) this.startOver();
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
    const learnt = this.lessons.get(key);
    const { renamed } = await leadUpOf();
    const saved = inputsOf(step)
      .map(({ value }) => String(value))
      .filter((value) => value.includes("${"));
    const plans = isRemoval(step) ? [[]] : freshPlans(step, new Set([...renamed.keys(), ...saved]));
    let answer = "";
    for (const labels of learnt ? [learnt, ...plans] : plans) {
      const attempt = attemptOf(step, await leadUpOf(), labels, this.subject.newToken());
      await beforehand?.(attempt);
      const outcome = await this.subject.perform(attempt.action);
      // With the caller's own values, the reply is what the caller calls good, whatever it holds.
      if (labels.length === 0 ? claimsSuccess(outcome) : isSuccess(outcome)) {
        this.lessons.set(key, labels);
        return { ...attempt, ...after(step, attempt, outcome), outcome };
      }
      answer = answerOf(outcome);
      if (outcome.ending === "crashed") this.startOver();
      if (outcome.ending === "hung" || outcome.code === 429) break;
    }
    throw new Untellable(`The good ${nameOf(step)} could not be repeated: it ${answer}.`, true);
  }
}
