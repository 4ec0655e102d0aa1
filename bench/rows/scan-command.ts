import { join } from "node:path";
import { type Benchmark, type Cost, growth, median } from "../benchmark";
import { measureCommand } from "../command";
import { freshProcess } from "../fresh-process";
import { NOW } from "../workloads/feature-files";
import { writeSuite } from "../workloads/suite-folder";

const USUAL_PLANS = 500;

export const scanCommandBenchmark: Benchmark = {
  name: "scan-command",
  method: [
    "The scan's workload as plain files, with its YAML as yaml.stringify lays it out: unquoted, and folded at 80 columns.",
    "Measured: the whole `winnow scan --json` process, with starting Node, loading modules and reading the files.",
    "Baseline: the scan's, which leaves all three out.",
  ].join("\n"),

  async *run({ scratch, runs, scales }) {
    const parseOnly = await freshProcess<{ folder: string }, number>("parse-only.ts");
    const costs: Cost[] = [];
    for (const scale of scales) {
      const [plans, folder] = [USUAL_PLANS * scale, join(scratch, `suite-${scale}`)];
      await writeSuite(folder, plans);
      const args = ["scan", "--specs", folder, "--orchestration", folder, "--now", NOW];
      const { document, ...cost } = await measureCommand<{ problems: unknown[] }>(args, runs);
      if (document.problems.length > 0)
        throw new Error(`The workload is not valid: ${JSON.stringify(document.problems[0])}`);
      const baselines: number[] = [];
      for (let run = 0; run < runs; run++) baselines.push(await parseOnly({ folder }));
      yield {
        label: `Whole process / parsing (${plans} plans)`,
        unit: "ms",
        measured: cost.ms,
        baseline: median(baselines),
        target: 0.75,
      };
      costs.push(cost);
    }
    yield* growth(costs);
  },
};
