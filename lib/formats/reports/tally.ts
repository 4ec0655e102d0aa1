import { plural } from "../text";
import { MOST_ENTRIES, MOST_NAME_CHARACTERS, pastLimit } from "./limits";
import { Messages } from "./messages";
import { tidyPart, tidyPath } from "./names";
import { type Origin, settleRepeats } from "./repeats";
import type { EntryCounts, TestName, TestReport, TestResult } from "./report";
import { parseInstant } from "./values";

export type Verdict = Pick<TestResult, "outcome" | "durationMs" | "message">;
type Place = Pick<TestName, "file" | "suite">;

const MOST_SUITE_ERRORS = 100;

const isSamePlace = (a: Place, b: Place): boolean =>
  a.file === b.file && a.suite.length === b.suite.length && a.suite.every((part, at) => part === b.suite[at]);

/** A small integer, so that a million of them take no memory to speak of. */
function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >> 2;
}

/** Collects the entries of a report in any format, and makes results of them. */
export class Tally {
  readonly counts: EntryCounts = { total: 0, passed: 0, failed: 0, skipped: 0, flaky: 0, suite_errors: 0 };
  readonly notes: string[] = [];
  readonly messages = new Messages();
  private readonly suiteErrors: string[] = [];
  private startedAt = Number.POSITIVE_INFINITY;
  // An entry is a position in these three lists.
  private readonly results: TestResult[] = [];
  private readonly origins: Origin[] = [];
  private readonly marks: number[] = [];
  private readonly positionsByTitle = new Map<string, number | number[]>();
  private place: { raw: Place; tidy: Place } = { raw: { file: "", suite: [] }, tidy: { file: "", suite: [] } };
  private nameCharacters = 0;

  /** Counts an entry. One whose status is none of these is only in the total. */
  count(outcome: TestResult["outcome"] | "other"): void {
    if (++this.counts.total > MOST_ENTRIES) throw pastLimit(MOST_ENTRIES, "entries");
    if (outcome !== "other") this.counts[outcome]++;
    if (outcome === "flaky") this.counts.passed++;
  }

  /** Entries that differ in their `detail` are never taken for attempts at one test. */
  add(name: TestName, { outcome, durationMs, message }: Verdict, origin: Origin, detail = ""): void {
    const { file, suite } = this.placeOf(name);
    const [title, variant] = [tidyPart(name.title) || "(unnamed)", name.variant && tidyPart(name.variant)];
    this.spend(title.length + variant.length);
    const position = this.results.push({ file, suite, title, variant, outcome, durationMs, message }) - 1;
    this.origins.push(origin);
    this.marks.push(hashOf(detail));
    const earlier = this.positionsByTitle.get(title);
    if (Array.isArray(earlier)) earlier.push(position);
    else this.positionsByTitle.set(title, earlier === undefined ? position : [earlier, position]);
  }

  /** A failure that the report itself places outside any test. */
  suiteError(where: string, message: string): void {
    this.counts.suite_errors++;
    this.breakRun(where, message);
  }

  /** Keeps the run from being green, for a reason that is no entry of the report. */
  breakRun(where: string, message: string): void {
    if (this.suiteErrors.length === MOST_SUITE_ERRORS) return;
    const text = [tidyPath(where), message.trim() || "It failed outside any test."].filter(Boolean).join(": ");
    this.suiteErrors.push(new Messages().keep(text) ?? "");
  }

  started(time: string | number | undefined): void {
    this.startedAt = Math.min(this.startedAt, parseInstant(time) ?? this.startedAt);
  }

  report(format: string): TestReport {
    const results = this.settledResults();
    if (this.counts.total === 0) this.notes.push("It holds no tests.");
    if (this.messages.areShortened) this.notes.push("There are so many failures that the later messages were cut.");
    const { counts, suiteErrors, notes } = this;
    const startedAt = Number.isFinite(this.startedAt) ? new Date(this.startedAt).toISOString() : null;
    return { kind: "tests", format, counts, results, suiteErrors, startedAt, notes };
  }

  /** Neighbours share their file and suite, which saves both tidying and memory. */
  private placeOf(name: TestName): Place {
    if (!isSamePlace(name, this.place.raw)) {
      const tidy = { file: tidyPart(tidyPath(name.file)), suite: name.suite.map(tidyPart).filter(Boolean).slice() };
      this.spend(tidy.suite.reduce((sum, part) => sum + part.length, tidy.file.length));
      this.place = { raw: name, tidy };
    }
    return this.place.tidy;
  }

  private spend(characters: number): void {
    this.nameCharacters += characters;
    if (this.nameCharacters > MOST_NAME_CHARACTERS) throw pastLimit(MOST_NAME_CHARACTERS, "characters in test names");
  }

  private settledResults(): TestResult[] {
    const results: (TestResult | undefined)[] = this.results;
    let [joined, renamed] = [0, 0];
    for (const positions of this.positionsByTitle.values()) {
      if (!Array.isArray(positions)) continue;
      const settled = settleRepeats(
        positions.map((at) => ({
          result: results[at] as TestResult,
          origin: this.origins[at] as Origin,
          mark: this.marks[at] as number,
        })),
      );
      for (const [index, at] of positions.entries()) results[at] = settled.results[index];
      joined += settled.joined;
      renamed += settled.renamed;
    }
    if (joined > 0) this.notes.push(`Joined ${plural(joined, "retry", "retries")} to the tests that they repeat.`);
    if (renamed > 0) this.notes.push(`Kept ${plural(renamed, "test")} with a shared name apart, as variants.`);
    return results.filter((result) => result !== undefined);
  }
}
