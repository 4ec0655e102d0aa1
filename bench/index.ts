import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { withScratchFolder } from "@/lib/adapters/scratch";
import { type Benchmark, formatResult } from "./benchmark";
import { commandsBenchmark } from "./rows/commands";
import { decisionBenchmark } from "./rows/decision";
import { gatesBenchmark } from "./rows/gates";
import { loadBenchmark } from "./rows/load";
import { pagesBenchmark } from "./rows/pages";
import { redFlagsBenchmark } from "./rows/red-flags";
import { reportsBenchmark } from "./rows/reports";
import { scanBenchmark } from "./rows/scan";
import { scanCommandBenchmark } from "./rows/scan-command";
import { smallestSetBenchmark } from "./rows/smallest-set";
import { startBenchmark } from "./rows/start";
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
  decisionBenchmark,
  startBenchmark,
  loadBenchmark,
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "3" },
    "usual-only": { type: "boolean", default: false },
    database: { type: "string", default: "embedded" },
    seconds: { type: "string", default: "300" },
  },
});
const [runs, seconds] = [Number(values.runs), Number(values.seconds)];
const database = (["embedded", "postgres"] as const).find((name) => name === values.database);
const chosen = BENCHMARKS.filter(({ name, isOptional }) =>
  positionals.length === 0 ? !isOptional : positionals.includes(name),
);
if (chosen.length === 0 || !database || ![runs, seconds].every((count) => Number.isInteger(count) && count > 0)) {
  const names = BENCHMARKS.map(({ name }) => name).join(" | ");
  console.error(
    `Usage: npm run bench -- [${names}] [--runs N] [--usual-only] [--database embedded|postgres] [--seconds N]`,
  );
  process.exit(2);
}

const load = (): string => `load average ${loadavg()[0]?.toFixed(2)}`;
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${load()}. Medians of ${runs}.`);
for (const benchmark of chosen) {
  console.log(`\n${benchmark.name}\n${benchmark.method}\n`);
  await withScratchFolder(async (scratch) => {
    const scales = values["usual-only"] ? [1] : [1, 10];
    for await (const result of benchmark.run({ scratch, runs, scales, database, seconds })) {
      console.log(typeof result === "string" ? result : formatResult(result));
    }
  });
}
console.log(`\nFinished at ${load()}.`);
