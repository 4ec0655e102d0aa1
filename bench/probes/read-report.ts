import { readReport } from "@/lib/formats/reports/read";
import { chunksOf, type LargeReport } from "../workloads/large-reports";

const kind: LargeReport = JSON.parse(process.argv[2] ?? "");
const before = process.memoryUsage.rss();
let peak = before;

// The system's peak figure would be inherited from the parent process.
async function* sampled(): AsyncGenerator<Buffer> {
  for (const chunk of chunksOf(kind, 500e6)) {
    yield chunk;
    peak = Math.max(peak, process.memoryUsage.rss());
  }
}

await readReport(sampled());
console.log((Math.max(peak, process.memoryUsage.rss()) - before) / 1e6);
