import type { CodeTest } from "@/lib/formats/test-code/model";
import type { CodeChange } from "./lapse";
import { type Moves, testKey } from "./moves";
import type { Source } from "./spellings";

/** A test under its last name. With no removal, that is its name now. */
export interface Fate {
  key: string;
  removal: { path: string; test: CodeTest; change: CodeChange } | null;
}

/** What became of the names that a branch's tests once had. It is told of commits newest first. */
export class Past {
  /** Files that hold only the tests that left them. */
  readonly sources: Omit<Source, "namespace">[] = [];
  readonly fates = new Map<CodeTest, Fate>();
  /** By the key that a test has now, the commit that last began to skip it. */
  readonly skips = new Map<string, CodeChange>();
  /** For each name, its first departure after the commits still to come. */
  private readonly next = new Map<string, Fate>();

  add(change: CodeChange, { departures, skipped }: Moves): void {
    const fateOf = (key: string): Fate => this.next.get(key) ?? { key, removal: null };
    for (const { key, removal } of skipped.map(fateOf))
      if (!removal && !this.skips.has(key)) this.skips.set(key, change);
    for (const { path, model, successors } of departures) {
      // A name that left twice stands for the later test.
      const tests = model.tests.filter((test) => !this.next.has(testKey(path, test))).map((test) => ({ ...test }));
      for (const [index, test] of model.tests.entries()) {
        const [key, successor] = [testKey(path, test), successors[index]];
        this.next.set(key, successor ? fateOf(successor) : { key, removal: { path, test, change } });
      }
      for (const test of tests) this.fates.set(test, this.next.get(testKey(path, test)) as Fate);
      if (tests.length > 0) this.sources.push({ path, model: { ...model, tests } });
    }
  }
}
