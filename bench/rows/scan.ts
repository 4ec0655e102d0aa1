import { join } from "node:path";
import { type Benchmark, type Cost, growth, median } from "../benchmark";
import { freshProcess } from "../fresh-process";
import type { ScanTimes } from "../probes/scan";
import { createSuiteRepositories, type SuiteRepositories } from "../workloads/suite-repositories";

const USUAL_PLANS = 500;

export const scanBenchmark: Benchmark = {
  name: "scan",
  method: [
    "Each plan has 10 tests, a feature spec, a registry and a log of 200 events, in two packed git repositories.",
    "Measured: scanCommits in a new process. That is reading from git, parsing, validating, every engine and refusal,",
    "the history of removed criteria, and the records for the pages. Later scans follow one commit each, in that process.",
    "Left out: loading modules, fetching, passing the result between threads, and storing it in the database.",
    "Baseline: yaml on the frontmatter of plans and registries and JSON.parse on each event, in a new process, with the",
    "text already in memory. It reads no Markdown.",
  ].join("\n"),

  async *run({ scratch, runs, scales }) {
    const scan = await freshProcess<SuiteRepositories, ScanTimes>("scan.ts");
    const parseOnly = await freshProcess<SuiteRepositories, number>("parse-only.ts");
    const costs: Cost[] = [];

    for (const scale of scales) {
      const plans = USUAL_PLANS * scale;
      const repositories = await createSuiteRepositories(join(scratch, `suite-${scale}`), plans);
      const scans: ScanTimes[] = [];
      const baselines: number[] = [];
      // Taking turns spreads any other load on the machine over both sides.
      for (let run = 0; run < runs; run++) {
        baselines.push(await parseOnly(repositories));
        scans.push(await scan(repositories));
      }
      const ms = median(scans.map(({ firstMs }) => firstMs));
      const mb = median(scans.map(({ residentMb }) => residentMb));
      const later = median(scans.flatMap(({ laterMs }) => laterMs));
      const size = `${plans} plans, ${scans[0]?.candidates} candidates`;

      yield {
        label: `First scan / parsing (${size})`,
        unit: "ms",
        measured: ms,
        baseline: median(baselines),
        target: 0.75,
      };
      yield {
        label: "After one commit / first scan",
        unit: "ms",
        measured: later,
        baseline: ms,
        target: scale === 1 ? null : 0.05,
      };
      costs.push({ ms, mb });
    }
    yield* growth(costs);
  },
};
