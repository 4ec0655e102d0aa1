import { join } from "node:path";
import { execaNode } from "execa";
import { packageRoot } from "@/lib/adapters/package-root";
import { type Cost, median } from "./benchmark";

/** Linux's own figure for the peak, since the one that Node reports starts at the parent's. Elsewhere, the last. */
const REPORT_MEMORY = `
  import { existsSync, readFileSync, writeSync } from "node:fs";
  const peak = () => 1024 * /VmHWM:\\s*(\\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
  process.on("exit", () => writeSync(2, "\\n" + (existsSync("/proc/self/status") ? peak() : process.memoryUsage.rss())));`;

/** Runs the built command with `--json`, each time as a new process. Gives the medians, and the last run's document. */
export async function measureCommand<Document>(args: string[], runs: number): Promise<Cost & { document: Document }> {
  const nodeOptions = ["--import", `data:text/javascript,${encodeURIComponent(REPORT_MEMORY)}`];
  const options = { nodeOptions, ipc: false, reject: false, env: { WINNOW_TOKEN: "" } };
  const costs: Cost[] = [];
  let printed = "";
  for (let run = 0; run < runs; run++) {
    const { stdout, stderr, durationMs } = await execaNode(
      join(packageRoot(), "dist/cli.js"),
      [...args, "--json"],
      options,
    );
    if (stdout === "") throw new Error(`winnow ${args[0]} printed nothing: ${stderr}`);
    costs.push({ ms: durationMs, mb: Number(stderr.split("\n").at(-1)) / 2 ** 20 });
    printed = stdout;
  }
  return {
    ms: median(costs.map(({ ms }) => ms)),
    mb: median(costs.map(({ mb }) => mb)),
    document: JSON.parse(printed),
  };
}
