import { plural } from "../text";
import { MOST_NAME_CHARACTERS, pastLimit } from "./limits";
import { isSamePath, tidyPart, tidyPath, withVariant } from "./names";
import { hashOf, namesakesIn } from "./namesakes";
import { type Entry, type Origin, settleRepeats } from "./repeats";
import type { TestName, TestResult } from "./report";

export type Verdict = Pick<TestResult, "outcome" | "durationMs" | "message">;
type Place = Pick<TestName, "file" | "suite">;

/** The first keeps its name. A number may itself be taken, as by a data set, so this goes on until none is. */
function numberNamesakes(results: TestResult[]): void {
  for (let groups = namesakesIn(results); groups.length > 0; groups = namesakesIn(results)) {
    for (const positions of groups) {
      positions.forEach((at, index) => {
        if (index > 0) results[at] = withVariant(results[at] as TestResult, `#${index + 1}`);
      });
    }
  }
}

/** Holds up to a million entries in little memory, and makes one result of each test. */
export class Entries {
  // An entry is a position in these three lists.
  private readonly results: TestResult[] = [];
  private readonly origins: Origin[] = [];
  private readonly marks: number[] = [];
  private place: { raw: Place; tidy: Place } | undefined;
  private characters = 0;

  add(name: TestName, { outcome, durationMs, message }: Verdict, origin: Origin, detail: string): void {
    const { file, suite } = this.placeOf(name);
    const [title, variant] = [tidyPart(name.title) || "(unnamed)", name.variant && tidyPart(name.variant)];
    this.spend(title.length + variant.length);
    this.results.push({ file, suite, title, variant, outcome, durationMs, message });
    this.origins.push(origin);
    this.marks.push(hashOf(detail));
  }

  settle(): { results: TestResult[]; notes: string[] } {
    const groups = namesakesIn(this.results);
    if (groups.length === 0) return { results: this.results, notes: [] };
    const settled: (TestResult | undefined)[] = this.results;
    let apart = 0;
    for (const positions of groups) {
      const tests = settleRepeats(positions.map((at) => this.entryAt(at)));
      for (const [index, at] of positions.entries()) settled[at] = tests[index];
      if (tests.length > 1) apart += tests.length;
    }
    const results = settled.filter((result) => result !== undefined);
    numberNamesakes(results);
    const joined = settled.length - results.length;
    const notes = [
      ...(joined > 0 ? [`Joined ${plural(joined, "retry", "retries")} to the first attempt.`] : []),
      ...(apart > 0 ? [`Kept ${plural(apart, "test")} with a shared name apart, as variants.`] : []),
    ];
    return { results, notes };
  }

  private entryAt(at: number): Entry {
    return { result: this.results[at], origin: this.origins[at], mark: this.marks[at] } as Entry;
  }

  /** Neighbours share their file and suite, which saves both tidying and memory. */
  private placeOf(name: TestName): Place {
    if (this.place?.raw.file === name.file && isSamePath(this.place.raw.suite, name.suite)) return this.place.tidy;
    const file = name.file && tidyPart(tidyPath(name.file));
    const suite = name.suite.filter((part) => part.trim()).map(tidyPart);
    this.spend(suite.reduce((sum, part) => sum + part.length, file.length));
    this.place = { raw: name, tidy: { file, suite } };
    return this.place.tidy;
  }

  private spend(characters: number): void {
    this.characters += characters;
    if (this.characters > MOST_NAME_CHARACTERS) throw pastLimit(MOST_NAME_CHARACTERS, "characters in test names");
  }
}
