import type { Outcome, TestResult } from "@/lib/formats/reports/report";
import { HOUR_MS } from "@/lib/formats/time";
import type { WorkspaceContext } from "@/lib/services/context";
import { writeResults } from "@/lib/services/results/store";
import { requireRepository } from "@/lib/services/workspaces/repositories";
import { seededRandom } from "./random";

const TESTS_PER_FILE = 25;
const CLUSTER_SIZE = 5;
const OUTAGE_EVERY = 90;
const RERUN_EVERY = 10;

/**
 * Runs three hours apart, ending now. One test in a hundred is flaky, groups of five break together, every tenth run is
 * a second attempt, and now and then nearly everything fails.
 */
export async function storeCiHistory(ctx: WorkspaceContext, tests: number, runs: number): Promise<void> {
  const { name: repository } = await requireRepository(ctx, "code");
  const random = seededRandom(tests);
  const names = Array.from({ length: tests }, (_, index) => ({
    file: `packages/area-${index % 40}/module-${Math.floor(index / TESTS_PER_FILE)}.test.ts`,
    suite: [`Module ${Math.floor(index / TESTS_PER_FILE)}`],
    title: `handles case ${index} of the ${random.pick(["cart", "search", "billing", "profile"])} flow`,
    variant: "",
    ms: 1 + random.below(400),
  }));
  for (let run = 0; run < runs; run++) {
    const brokenClusters = new Set(Array.from({ length: tests / 2500 }, () => random.below(tests / 250)));
    const outcomeOf = (index: number): Outcome => {
      if (run % OUTAGE_EVERY === OUTAGE_EVERY - 1 && index % 10 > 0) return "failed";
      if (brokenClusters.has(Math.floor(index / CLUSTER_SIZE))) return "failed";
      if (index % 100 === 99 && random.chance(0.04)) return random.pick(["failed", "flaky"]);
      return index % 200 === 150 ? "skipped" : "passed";
    };
    const results = names.map(({ file, suite, title, variant, ms }, index): TestResult => {
      const outcome = outcomeOf(index);
      const message = outcome === "failed" || outcome === "flaky" ? `Expected ${index} to be ${run}` : null;
      return { file, suite, title, variant, outcome, message, durationMs: ms + random.below(20) };
    });
    const attempt = run % RERUN_EVERY === RERUN_EVERY - 1 ? 2 : 1;
    const commit = (run + 2 - attempt).toString(16).padStart(40, "0");
    const identity = { source: "upload", repository, commit, branch: "", job: "test", build: "", attempt } as const;
    const startedAt = new Date(ctx.now().getTime() - (runs - run) * 3 * HOUR_MS);
    await writeResults(ctx, ({ add }) => add(identity, { results, startedAt }));
  }
}
