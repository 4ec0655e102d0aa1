import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/formats/problem";
import { percentile } from "../benchmark";

/** The server did answer, but wrongly. No outage excuses that. */
export class WrongAnswer extends Error {}

export interface SentDecision {
  /** Each has a note of its own, by which it is found again. */
  note: string;
  fingerprint: string;
  decision: string;
  outcome: "acknowledged" | "conflict" | "unanswered";
}

/** What the simulated people and machines did, and what they were told. */
export class Tally {
  readonly decisions: SentDecision[] = [];
  /** The builds whose upload was acknowledged. */
  readonly uploads: string[] = [];
  readonly errors: string[] = [];
  readonly outage = { from: Number.POSITIVE_INFINITY, until: Number.POSITIVE_INFINITY, requests: 0 };
  private readonly times = new Map<string, number[]>();

  constructor(private readonly ended: AbortSignal) {}

  /** Says whether the test goes on. */
  wait(ms: number): Promise<boolean> {
    return sleep(ms, true, { signal: this.ended }).catch(() => false);
  }

  /** Times a request. Returns nothing if it failed. */
  async request<T>(kind: string, send: () => Promise<T>): Promise<T | undefined> {
    const started = performance.now();
    const metOutage = (): boolean => performance.now() >= this.outage.from && started <= this.outage.until;
    try {
      const reply = await send();
      const label = metOutage() ? "Held during the restart" : kind;
      this.times.set(label, [...(this.times.get(label) ?? []), performance.now() - started]);
      return reply;
    } catch (error) {
      if (metOutage() && !(error instanceof WrongAnswer)) this.outage.requests++;
      else this.errors.push(`${kind}: ${messageOf(error)}`);
      return undefined;
    }
  }

  latencies(): string {
    const row = (label: string, cells: string[]): string =>
      `${label.padEnd(26)}${cells.map((cell) => cell.padStart(12)).join("")}`;
    const rows = [...this.times].map(([kind, times]) =>
      row(kind, [`${times.length}`, ...[50, 95, 100].map((percent) => `${Math.round(percentile(times, percent))} ms`)]),
    );
    return [row("", ["Requests", "Median", "p95", "Slowest"]), ...rows.sort()].join("\n");
  }
}
