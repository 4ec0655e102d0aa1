import type { Probe, Promises, Step } from "@/lib/formats/verification/model";
import { isRead, nameOf } from "./actions";
import { type Attempt, type DrivenStep, resolve } from "./lead-up";
import type { Lessons } from "./lessons";
import type { Driven, Finding, Outcome, Subject } from "./model";
import { breakageOf, failureOf } from "./oracle/breakage";
import { claimsSuccess } from "./oracle/outcome";
import { idOf } from "./oracle/records";
import { Player, type Sent } from "./player";
import { REPLY_ID, type Reading, readersOf, withParameter } from "./readers";

/** The good request's own run, which all else is compared with. */
export interface Control extends Sent {
  /** Empty unless they were asked for. */
  before: Reading[];
  readings: Reading[];
}

/** One probe as it runs: what a rule works with. */
export class Trial {
  readonly findings: Finding[] = [];
  readonly promises: Promises;
  readonly player: Player;
  readonly name: string;
  /** What it stored may break later probes. */
  hasSpoilt = false;
  /** It began on a rewound application, so no earlier probe is to blame for what it meets. */
  isRetry = false;
  variantsTried = 0;
  /** An input that could not be judged, since any unknown value for it breaks the step. */
  maskedInput: string | null = null;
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
  reportBreakage(lead: string, outcome: Outcome, isMinor = false): boolean {
    const found = breakageOf(outcome, this.played?.outcome ?? null);
    if (found) this.report(isMinor ? "LOW" : found.severity, found.confidence, `${lead} ${found.message}.`);
    return found !== null;
  }

  /** Reports each reader that worked for the good request, and is broken now. */
  reportBrokenReaders(lead: string, readings: Reading[]): void {
    for (const { key, action, outcome } of readings) {
      const failure = failureOf(outcome, this.usualReading(key));
      if (!failure) continue;
      this.hasSpoilt = true;
      this.report("CRITICAL", 90, `${lead} ${nameOf(action)} ${failure}.`);
    }
  }

  /** What this reader showed of the good request, if it worked. */
  usualReading(key: string): Outcome | undefined {
    return this.played?.readings.find((each) => each.key === key && claimsSuccess(each.outcome))?.outcome;
  }

  async control({ readsBefore = false } = {}): Promise<Control> {
    if (this.played) return this.played;
    let before: Reading[] = [];
    const sent = await this.player.play(async (attempt) => {
      if (readsBefore) before = await this.read(attempt);
    });
    this.played = { ...sent, before, readings: await this.read(sent) };
    return this.played;
  }

  /** The reads that the Spec names with a parameter, with this text, already encoded, in its place. */
  namedReads(text: string): Driven[] {
    return this.probe.reads.flatMap((read) => (read.kind === "http" && withParameter(read, text)) || []);
  }

  /** Asks every reader. Before the write is sent, those that need its reply are left out. */
  async read(write: Attempt & { outcome?: Outcome }): Promise<Reading[]> {
    if (isRead(this.step)) return [];
    const id = write.outcome && idOf(write.outcome);
    const values = { ...write.values, ...(id && { [REPLY_ID]: id }) };
    const unsaved = [REPLY_ID, ...this.steps.flatMap(({ save }) => Object.keys(save))].filter(
      (name) => !(name in values),
    );
    const reads = [...this.steps, ...this.probe.reads].flatMap((each, at): [string, Driven][] => {
      if (each.kind === "playwright" || !isRead(each)) return [];
      return unsaved.some((name) => JSON.stringify(each).includes(`\${${name}}`))
        ? []
        : [[`step ${at}`, resolve(each, { ...write, values })]];
    });
    const readings: Reading[] = [];
    for (const reader of readersOf(write.action, write.outcome ?? null, new Map(reads))) {
      readings.push({ ...reader, outcome: await this.subject.perform(reader.action) });
    }
    return readings;
  }
}
