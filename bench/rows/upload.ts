import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { type Benchmark, type Cost, growth, median, type Result } from "../benchmark";
import { withServer } from "../server";
import { writeJunitFiles } from "../workloads/junit-files";
import { chunksOf } from "../workloads/large-reports";

const USUAL_RESULTS = 10_000;
const RESULTS_PER_FILE = 100;
const LARGE_REPORT_MB = 500;
const MOST_ADDED_MB = 300;
const ALLURE = "allure@3.18.0";

/** Allure is no dependency, so it is installed for this run alone. */
async function installAllure(folder: string): Promise<(reports: string, output: string) => Promise<number>> {
  await execa("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", folder, ALLURE]);
  return async (reports, output) => {
    const started = performance.now();
    await execa(join(folder, "node_modules/.bin/allure"), ["generate", reports, "--output", output], { cwd: folder });
    return performance.now() - started;
  };
}

export const uploadBenchmark: Benchmark = {
  name: "upload",
  method: [
    "JUnit files of 100 results each, of which 2% fail, go in one request to a running server with the embedded database.",
    "Measured: from the request's start until the run's page has loaded. In the first upload every test is new, and the",
    "next is another run of the same tests. The server has answered one small upload before. Memory is all that it has",
    "resident just after the first.",
    `Baseline: allure generate (${ALLURE}) on the same files, as a whole process.`,
  ].join("\n"),

  async *run({ scratch, runs, scales }) {
    const allure = await installAllure(join(scratch, "allure"));
    const costs: Cost[] = [];
    for (const scale of scales) {
      const [results, folder] = [USUAL_RESULTS * scale, join(scratch, `reports-${scale}`)];
      const paths = await writeJunitFiles(folder, results, RESULTS_PER_FILE);
      const [times, laterTimes, baselines]: [number[], number[], number[]] = [[], [], []];
      const memories: number[] = [];
      for (let run = 0; run < runs; run++) {
        baselines.push(await allure(folder, join(scratch, `allure-${scale}-${run}`)));
        await withServer(async ({ timeUpload, settle, residentMb }) => {
          times.push(await timeUpload(paths));
          memories.push(await residentMb());
          await settle();
          laterTimes.push(await timeUpload(paths));
        });
      }
      const measured = median(times);
      const againstAllure = (which: string, time: number): Result => ({
        label: `${which} upload / Allure (${results.toLocaleString("en")} results)`,
        unit: "ms",
        measured: time,
        baseline: median(baselines),
        target: 0.1,
      });
      yield againstAllure("First", measured);
      yield againstAllure("Next", median(laterTimes));
      costs.push({ ms: measured, mb: median(memories) });
    }
    yield* growth(costs);
  },
};

export const largeUploadBenchmark: Benchmark = {
  name: "large-upload",
  method: [
    "Measured: the most that a running server's resident memory rises, sampled with ps, while it receives, reads and",
    `stores one JUnit file of ${LARGE_REPORT_MB} MB and shows its run. Baseline: the ${MOST_ADDED_MB} MB that it may take.`,
  ].join("\n"),

  async *run({ scratch, runs }) {
    const path = join(scratch, "large.xml");
    for (const kind of ["one CDATA section", "JUnit failures of 5 kB"] as const) {
      await writeFile(path, chunksOf(kind, LARGE_REPORT_MB * 2 ** 20));
      const added: number[] = [];
      for (let run = 0; run < runs; run++) {
        added.push(await withServer(({ addedMb, timeUpload }) => addedMb(() => timeUpload([path]))));
      }
      const label = `${LARGE_REPORT_MB} MB as ${kind}`;
      yield { label, unit: "MB", measured: median(added), baseline: MOST_ADDED_MB, target: 1 };
    }
  },
};
