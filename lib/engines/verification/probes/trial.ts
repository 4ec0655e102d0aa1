import type { Probe, Promises, Step } from "@/lib/formats/verification/model";
import { isRead, nameOf } from "./actions";
import type { Input } from "./inputs/model";
import { type Attempt, type DrivenStep, resolve } from "./lead-up";
import { type Driven, type Finding, type Outcome, type Subject, Untellable } from "./model";
import { breakageOf, isBroken } from "./oracle/breakage";
import { errorInside } from "./oracle/error-inside";
import { answerOf, claimsSuccess } from "./oracle/outcome";
import { type Lessons, Player, type Sent } from "./player";
import { type Reading, readersOf } from "./readers";

/** A change to the good request. */
export interface Variant {
  /** To follow "With": "the field note left out". */
  label: string;
  input?: Input;
  /** Hanging up is a fair way to refuse it. */
  isHuge?: boolean;
  apply(action: Driven, token: string): Driven;
}

/** The good request's own run, which all else is compared with. */
export interface Control extends Sent {
  before: Reading[];
  readings: Reading[];
}

export interface Tried extends Sent {
  variant: Variant;
  /** It claims success, with no error inside. */
  isAccepted: boolean;
  /** Empty unless a write was accepted. */
  readings: Reading[];
}

/** More of one kind tell the fixer nothing new. */
const MOST_FINDINGS = 3;

/** One probe as it runs: what a rule works with. */
export class Trial {
  readonly findings: Finding[] = [];
  readonly promises: Promises;
  readonly player: Player;
  readonly name: string;
  /** What it stored may break later probes. */
  hasSpoilt = false;
  variantsTried = 0;
  private hasHung = false;
  private played: Control | null = null;

  constructor(
    readonly subject: Subject,
    private readonly steps: Step[],
    readonly step: DrivenStep,
    private readonly probe: Probe,
    lessons: Lessons,
  ) {
    this.player = new Player(subject, steps.slice(0, probe.step), step, lessons);
    this.promises = probe.promises;
    this.name = nameOf(step);
  }

  report(severity: Finding["severity"], confidence: number, message: string): void {
    if (!this.findings.some((each) => each.message === message)) this.findings.push({ severity, confidence, message });
  }

  /** True if there was any. `lead` is the sentence's subject. */
  reportBreakage(lead: string, outcome: Outcome): boolean {
    const found = breakageOf(outcome, this.played?.outcome ?? null);
    if (found) this.report(found.severity, found.confidence, `${lead} ${found.message}.`);
    this.hasHung ||= outcome.ending === "hung";
    return found !== null;
  }

  /** Reports each reader that worked for the good request, and is broken now. */
  reportBrokenReaders(lead: string, readings: Reading[]): void {
    for (const { key, action, outcome } of readings) {
      if (!isBroken(outcome) || !this.usualReading(key)) continue;
      this.hasSpoilt = true;
      this.report("CRITICAL", 90, `${lead} ${nameOf(action)} ${answerOf(outcome)}.`);
    }
  }

  /** What this reader showed of the good request, if it worked. */
  usualReading(key: string): Outcome | undefined {
    return this.played?.readings.find((each) => each.key === key && claimsSuccess(each.outcome))?.outcome;
  }

  async control(): Promise<Control> {
    if (this.played) return this.played;
    let before: Reading[] = [];
    const sent = await this.player.play(async (attempt) => {
      before = await this.read(attempt);
    });
    this.played = { ...sent, before, readings: await this.read(sent) };
    return this.played;
  }

  /** Asks every reader. Before the write is sent, those that need its reply are left out. */
  async read(write: Attempt & { outcome?: Outcome }): Promise<Reading[]> {
    if (isRead(this.step)) return [];
    const unsaved = this.steps.flatMap(({ save }) => Object.keys(save)).filter((name) => !(name in write.values));
    const reads = [...this.steps, ...this.probe.reads].flatMap((each, at): [string, Driven][] => {
      if (each.kind === "playwright" || !isRead(each)) return [];
      return unsaved.some((name) => JSON.stringify(each).includes(`\${${name}}`))
        ? []
        : [[`step ${at}`, resolve(each, write)]];
    });
    const readings: Reading[] = [];
    for (const reader of readersOf(write.action, write.outcome ?? null, new Map(reads))) {
      readings.push({ ...reader, outcome: await this.subject.perform(reader.action) });
    }
    return readings;
  }

  /** Sends each variant with new values. It judges nothing. */
  async *attempt(variants: Variant[]): AsyncGenerator<Tried> {
    const control = await this.control();
    for (const variant of variants) {
      if (this.hasHung || this.hasSpoilt || this.findings.filter(isCritical).length >= MOST_FINDINGS) return;
      const attempt = await this.player.prepare();
      const sent = await this.player.send(attempt, variant.apply(attempt.action, attempt.token));
      if (sent.outcome.code === 429) throw new Untellable("The application limits the rate of requests.");
      this.variantsTried++;
      const isAccepted = claimsSuccess(sent.outcome) && !errorInside(sent.outcome, control.outcome);
      const readings = isAccepted ? await this.read(sent) : [];
      yield { ...sent, variant, isAccepted, readings };
      this.hasHung ||= sent.outcome.ending === "hung";
      this.hasSpoilt ||= readings.some(({ key, outcome }) => isBroken(outcome) && this.usualReading(key));
    }
  }

  /** Sends each variant, reports what breaks, and gives those that were accepted. */
  async tryOut(variants: Variant[]): Promise<Tried[]> {
    const accepted: Tried[] = [];
    for await (const tried of this.attempt(variants)) {
      const lead = `With ${tried.variant.label}, ${this.name}`;
      if (tried.variant.isHuge && tried.outcome.ending === "closed") continue;
      const hasBroken = this.reportBreakage(lead, tried.outcome);
      this.reportBrokenReaders(`${lead} was accepted, and then`, tried.readings);
      if (tried.isAccepted && !hasBroken) accepted.push(tried);
    }
    return accepted;
  }
}

const isCritical = ({ severity }: Finding): boolean => severity === "CRITICAL";
