import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { createResolver } from "@/lib/engines/identity/resolver";
import { formatShare } from "@/lib/formats/figures";
import { readReport } from "@/lib/formats/reports/read";
import { fullName } from "@/lib/formats/reports/report";
import { readCode } from "@/lib/services/identity/read-code";

// Prints how many of a report's names resolve to one test at a repository's HEAD, and those that do not.
const [repository, ...files] = process.argv.slice(2);
if (!repository || files.length === 0) throw new Error("Usage: npx tsx scripts/match-rate.ts REPOSITORY REPORT...");

const steps = readCode({ gitDir: resolve(repository), commit: "HEAD" });
let step = await steps.next();
while (!step.done) step = await steps.next();
for (const { file, line } of step.value.problems) console.log(`not parsed: ${file}:${line}`);

const resolveName = createResolver(step.value.sources);
for (const file of files) {
  const report = await readReport(createReadStream(file));
  const names = report.kind === "tests" ? report.results : [];
  const misses = names.filter((name) => resolveName(name).length !== 1);
  for (const name of misses)
    console.log(`${resolveName(name).length > 1 ? "ambiguous" : "not found"}: ${name.file} ${fullName(name)}`);
  const matched = names.length - misses.length;
  console.log(`${file}: ${matched} of ${names.length} (${formatShare(matched / (names.length || 1))})`);
}
