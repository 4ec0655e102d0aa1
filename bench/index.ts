import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { withScratchFolder } from "@/lib/adapters/scratch";
import { type Benchmark, formatResult } from "./benchmark";
import { commandsBenchmark } from "./rows/commands";
import { gatesBenchmark } from "./rows/gates";
import { pagesBenchmark } from "./rows/pages";
import { redFlagsBenchmark } from "./rows/red-flags";
import { reportsBenchmark } from "./rows/reports";
import { scanBenchmark } from "./rows/scan";
import { scanCommandBenchmark } from "./rows/scan-command";
import { smallestSetBenchmark } from "./rows/smallest-set";
import { largeUploadBenchmark, uploadBenchmark } from "./rows/upload";

const BENCHMARKS: Benchmark[] = [
  scanBenchmark,
  scanCommandBenchmark,
  pagesBenchmark,
  reportsBenchmark,
  uploadBenchmark,
  largeUploadBenchmark,
  smallestSetBenchmark,
  redFlagsBenchmark,
  gatesBenchmark,
  commandsBenchmark,
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, "usual-only": { type: "boolean", default: false } },
});
const runs = Number(values.runs);
const chosen = BENCHMARKS.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
if (chosen.length === 0 || !Number.isInteger(runs) || runs < 1) {
  const names = BENCHMARKS.map(({ name }) => name).join(" | ");
  console.error(`Usage: npm run bench -- [${names}] [--runs N] [--usual-only]`);
  process.exit(2);
}

const load = (): string => `load average ${loadavg()[0]?.toFixed(2)}`;
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${load()}. Medians of ${runs}.`);
for (const benchmark of chosen) {
  console.log(`\n${benchmark.name}\n${benchmark.method}\n`);
  await withScratchFolder(async (scratch) => {
    for await (const result of benchmark.run({ scratch, runs, scales: values["usual-only"] ? [1] : [1, 10] })) {
      console.log(formatResult(result));
    }
  });
}
console.log(`\nFinished at ${load()}.`);
