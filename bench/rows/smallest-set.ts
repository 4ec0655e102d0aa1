import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { greedyCover } from "@/lib/engines/proof/cover/greedy";
import { type Benchmark, type Cost, growth, median } from "../benchmark";
import { measureCommand } from "../command";
import { killRows, mutationReport } from "../workloads/kill-matrix";

const USUAL = { tests: 500, mutants: 5000, limitMs: 10_000 };

type Outcome = Cost & { size: number; gap: number; greedy: number };

async function minimize(path: string, scale: number, seed: number): Promise<Outcome> {
  const rows = killRows(USUAL.tests * scale, USUAL.mutants * scale, seed);
  await writeFile(path, mutationReport(USUAL.tests * scale, rows));
  const { document, ...cost } = await measureCommand<{ keep: string[]; gap: number }>(
    ["minimize", "--mutation", path],
    1,
  );
  return { ...cost, size: document.keep.length, gap: document.gap, greedy: greedyCover(rows).length };
}

export const smallestSetBenchmark: Benchmark = {
  name: "smallest-set",
  method: [
    "Measured: the whole `winnow minimize --json` process with its default time limit, on a new seeded report for each run.",
    "The time, gap and size are the worst of the runs, and growth compares medians. Baselines: ten seconds, and the greedy set.",
  ].join("\n"),

  async *run({ scratch, runs, scales }) {
    const costs: Cost[] = [];
    for (const scale of scales) {
      const outcomes: Outcome[] = [];
      for (let seed = 0; seed < runs; seed++) outcomes.push(await minimize(join(scratch, "report.json"), scale, seed));
      const all = (figure: keyof Outcome): number[] => outcomes.map((outcome) => outcome[figure]);
      const size = [USUAL.tests, USUAL.mutants].map((count) => (count * scale).toLocaleString("en")).join(" × ");
      const gap = Math.max(...all("gap"));
      yield {
        label: `${size}, ${gap === 0 ? "proven" : `not proven, gap ${gap}`}`,
        unit: "ms",
        measured: Math.max(...all("ms")),
        baseline: USUAL.limitMs,
        target: scale === 1 ? 1 : null,
      };
      const worst = outcomes.reduce((a, b) => (b.size / b.greedy > a.size / a.greedy ? b : a));
      yield {
        label: `${size}, size against greedy`,
        unit: "tests",
        measured: worst.size,
        baseline: worst.greedy,
        target: 1,
      };
      costs.push({ ms: median(all("ms")), mb: median(all("mb")) });
    }
    yield* growth(costs);
  },
};
