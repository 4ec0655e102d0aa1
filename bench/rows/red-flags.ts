import { join } from "node:path";
import { type Benchmark, type Cost, growth } from "../benchmark";
import { measureCommand } from "../command";
import { createChange } from "../workloads/changed-tests";

const USUAL = { files: 20, limitMs: 1000 };

export const redFlagsBenchmark: Benchmark = {
  name: "red-flags",
  method: [
    "Measured: the whole `winnow redflags --json` process, on a bare repository. Every changed file is a test file of 20 tests,",
    "in TypeScript or Python, of which one is newly skipped. Baselines: one second, and then the usual size. Memory is the peak.",
  ].join("\n"),

  async *run({ scratch, runs, scales }) {
    const costs: Cost[] = [];
    for (const scale of scales) {
      const [files, gitDir] = [USUAL.files * scale, join(scratch, `${scale}.git`)];
      const { base, head } = await createChange(gitDir, files);
      const args = ["redflags", "--repo", gitDir, "--base", base, "--head", head];
      const { document, ...cost } = await measureCommand<{ findings: unknown[] }>(args, runs);
      const found = document.findings.length;
      if (found !== files) throw new Error(`It found ${found} red flags, where there are ${files}.`);
      if (scale === 1)
        yield { label: `${files} files`, unit: "ms", measured: cost.ms, baseline: USUAL.limitMs, target: 1 };
      costs.push(cost);
    }
    yield* growth(costs);
  },
};
