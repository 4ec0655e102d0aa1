import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { type Campaign, inputOf } from "./cases";
import type { Progress } from "./child";
import { READERS, type Reader } from "./readers";

const HEAP_MEGABYTES = 512;
const START_LIMIT_MS = 120_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: process.env.WINNOW_SEED ?? "1" },
    cases: { type: "string", default: "600" },
    size: { type: "string", default: "40000" },
    seconds: { type: "string", default: "20" },
  },
});
const campaign: Campaign = { seed: values.seed, cases: Number(values.cases), size: Number(values.size), largeEvery: 4 };
let folder: string | undefined;

function report({ name, index, fault }: Progress): void {
  folder ??= mkdtempSync(join(tmpdir(), "winnow-fuzz-"));
  const file = join(folder, `${name.replace(/\W+/g, "-")}.${index}`);
  writeFileSync(file, inputOf(READERS.find((reader) => reader.name === name) as Reader, index, campaign));
  console.log(`  ${file} ${fault}`);
  process.exitCode = 1;
}

/** Runs the readers' cases in one process. If a case ends that process, another goes on from the next. */
async function run(names: string[], from: number): Promise<void> {
  const task = JSON.stringify({ names, from, campaign });
  const flags = [...process.execArgv, `--max-old-space-size=${HEAP_MEGABYTES}`];
  const child = spawn(process.execPath, [...flags, join(import.meta.dirname, "child.ts"), task]);
  const closed = once(child, "close");
  let complaint = "";
  child.stderr.on("data", (chunk) => (complaint += chunk));
  const killAfter = (ms: number): NodeJS.Timeout => setTimeout(() => child.kill("SIGKILL"), ms);
  let watchdog = killAfter(START_LIMIT_MS);
  let latest: Progress | undefined;
  for await (const line of createInterface({ input: child.stdout })) {
    clearTimeout(watchdog);
    watchdog = killAfter(Number(values.seconds) * 1000);
    latest = JSON.parse(line) as Progress;
    if (latest.fault) report(latest);
    else if (latest.index === 0) console.log(latest.name);
  }
  clearTimeout(watchdog);
  const [status] = await closed;
  if (status === 0) return;
  if (!latest) throw new Error(`The child process did not start.\n${complaint}`);
  const crash = /heap/.test(complaint) ? `needs over ${HEAP_MEGABYTES} MB` : `crashes: ${complaint.slice(0, 400)}`;
  report({ ...latest, fault: child.killed ? `hangs for over ${values.seconds} s` : crash });
  return run(names.slice(names.indexOf(latest.name)), latest.index + 1);
}

const known = READERS.map(({ name }) => name);
const chosen = known.filter((name) => positionals.length === 0 || positionals.some((part) => name.includes(part)));
if (chosen.length === 0) throw new Error(`Name any of: ${known.join(", ")}.`);
await run(chosen, 0);
console.log(`${chosen.length} readers, ${campaign.cases} cases each, seed ${campaign.seed}`);
