import { changedPaths } from "@/lib/adapters/git/history";
import { compareSuites, type SuiteChange, type WrittenTest } from "@/lib/engines/review/test-change";
import type { CommitRange } from "../proposals/kind";
import { mayHoldTests, readTestFiles, testsIn } from "../proposals/test-files";

/** Runs on the engine thread. A file that cannot be read on one side is left out of both. */
export async function readSuiteChange({ gitDir, from, to }: CommitRange): Promise<SuiteChange> {
  const paths = (await changedPaths(gitDir, from, to)).filter(mayHoldTests);
  const faults = new Map<string, string>();
  const testsAt = async (commit: string): Promise<WrittenTest[]> => {
    const tests: WrittenTest[][] = [];
    for (const [path, bytes] of await readTestFiles({ gitDir, commit }, paths)) {
      const read = typeof bytes === "string" ? bytes : await testsIn(path, bytes);
      if (typeof read === "string") faults.set(path, read);
      else tests.push(read);
    }
    return tests.flat();
  };
  const [before, after] = [await testsAt(from), await testsAt(to)];
  const isComparable = ({ path }: WrittenTest): boolean => !faults.has(path);
  return { ...compareSuites(before.filter(isComparable), after.filter(isComparable)), faults: [...faults.values()] };
}
