import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { toolVariables } from "@/lib/adapters/commands/environment";
import { type Workbench, withWorkbench } from "@/lib/adapters/commands/workbench";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import type { RunFacts } from "@/lib/engines/audit/runs";
import { commandLineOf } from "@/lib/formats/command-line";
import { runChecks } from "./run";

export interface LocalRun {
  /** Logs go under it. */
  out: string;
  timeLimitMs: number;
  /** Names of more variables that the commands may see. */
  variables: string[];
  setUp?: string;
  onProgress(doing: string): void;
}

/** Commands get a home folder of their own, where rustup would find no toolchain and Playwright no browser. */
export function machineVariables(): string[] {
  const rustup = join(homedir(), ".rustup");
  if (existsSync(rustup)) process.env.RUSTUP_HOME ??= rustup;
  const browsers = [".cache", "Library/Caches"]
    .map((cache) => join(homedir(), cache, "ms-playwright"))
    .find(existsSync);
  if (browsers) process.env.PLAYWRIGHT_BROWSERS_PATH ??= browsers;
  return toolVariables();
}

/** Runs a commit's checks on this machine, in a temporary clone. */
export async function runChecksLocally(ref: CommitRef, base: string | null, local: LocalRun): Promise<RunFacts> {
  const { out, timeLimitMs, setUp, onProgress } = local;
  const variables = [...machineVariables(), ...local.variables];
  const at = <T>(commit: string, work: (bench: Workbench) => Promise<T>): Promise<T> =>
    withWorkbench({ ...ref, commit }, { timeLimitMs, variables }, work);
  await mkdir(join(out, "audit/logs"), { recursive: true });
  let count = 0;
  return at(ref.commit, (bench) =>
    runChecks(bench, {
      ...{ setUp, onProgress },
      withBase: base && base !== ref.commit ? (work) => at(base, work) : undefined,
      async keepLog({ log }, words) {
        const path = `audit/logs/${String(++count).padStart(2, "0")}.log`;
        await writeFile(join(out, path), `$ ${commandLineOf(words)}\n${log}`);
        return path;
      },
    }),
  );
}
