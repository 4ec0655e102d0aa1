import { Entries, type Verdict } from "./entries";
import { MOST_ENTRIES, pastLimit } from "./limits";
import { Messages, tidyMessage } from "./messages";
import { tidyPath } from "./names";
import type { Origin } from "./repeats";
import type { EntryCounts, Outcome, TestName, TestReport } from "./report";
import { parseInstant } from "./values";

const MOST_SUITE_ERRORS = 100;

/** Collects what a reader finds in a test report, whatever its format. */
export class Tally {
  readonly counts: EntryCounts = { total: 0, passed: 0, failed: 0, skipped: 0, flaky: 0, suite_errors: 0 };
  readonly notes: string[] = [];
  readonly messages = new Messages();
  private readonly entries = new Entries();
  private readonly suiteErrors: string[] = [];
  private startedAt = Number.POSITIVE_INFINITY;

  /** Counts an entry. One with another status is only in the total. */
  count(outcome: Outcome | "other"): void {
    if (++this.counts.total > MOST_ENTRIES) throw pastLimit(MOST_ENTRIES, "entries");
    if (outcome !== "other") this.counts[outcome]++;
    if (outcome === "flaky") this.counts.passed++;
  }

  /** Entries that differ in their `detail`, such as a line number, are never taken for attempts at one test. */
  add(name: TestName, verdict: Verdict, origin: Origin, detail = ""): void {
    this.entries.add(name, verdict, origin, detail);
  }

  /** A failure that the report itself places outside any test. */
  suiteError(where: string, message: string): void {
    this.counts.suite_errors++;
    this.breakRun(where, message);
  }

  /** Keeps the run from being green, for a reason that is no entry of the report. */
  breakRun(where: string, message: string): void {
    if (this.suiteErrors.length === MOST_SUITE_ERRORS) return;
    const cause = tidyMessage(message) || "It failed outside any test.";
    this.suiteErrors.push(where ? tidyMessage(`${tidyPath(where)}: ${cause}`) : cause);
  }

  started(time: string | number | undefined): void {
    this.startedAt = Math.min(this.startedAt, parseInstant(time) ?? this.startedAt);
  }

  report(format: string): TestReport {
    const { counts, suiteErrors } = this;
    const { results, notes } = this.entries.settle();
    if (counts.total === 0) notes.push("It holds no tests.");
    if (this.messages.areShortened) notes.push("There are so many failures that the later messages were cut.");
    const startedAt = Number.isFinite(this.startedAt) ? new Date(this.startedAt).toISOString() : null;
    return { kind: "tests", format, counts, results, suiteErrors, startedAt, notes: [...this.notes, ...notes] };
  }
}
