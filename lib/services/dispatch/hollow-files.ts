import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { planItems } from "@/lib/engines/harness/planner";
import { readTestCode } from "../test-code/read";

/** Those of the test files that have tests, and none that checks anything. For the engine thread. */
export async function findHollowFiles({ ref, paths }: { ref: CommitRef; paths: string[] }): Promise<string[]> {
  const items = planItems((await readTestCode(ref, paths)).files);
  return paths.filter((path) => {
    const own = items.filter(({ tests }) => tests[0].file === path);
    return own.length > 0 && own.every(({ category }) => category === "trivial-assertion");
  });
}
