import { stat } from "node:fs/promises";
import type { CommandResult } from "@/lib/adapters/commands/execute";
import type { Workbench } from "@/lib/adapters/commands/workbench";
import type { Check, CheckRun } from "@/lib/engines/audit/runs";
import { inside, type RepositoryFiles } from "@/lib/engines/checks/files";
import { type Ruling, ruleOnCommand } from "@/lib/engines/checks/verdict";
import { commandLineOf } from "@/lib/formats/command-line";
import type { Bench } from "../commands/invoke";
import { NO_DOWNLOAD } from "../commands/suites";
import { readRepositoryFiles } from "./read-files";

export interface Hooks<Result extends CommandResult> {
  /** Returns where the log can be found again. */
  keepLog(result: Result, words: string[]): Promise<string | null> | string | null;
  onProgress?(doing: string): Promise<void> | void;
}

export interface Logged extends CommandResult {
  kept: string | null;
}

/** The checks of one checkout. */
export interface Session extends Bench<Logged> {
  files: RepositoryFiles;
  announce(check: Check): Promise<void>;
}

const TOOL_FOLDERS = [".venv/bin", "node_modules/.bin"];

/** As a package script or an activated environment would, it puts the project's own tools first. */
async function withOwnTools(bench: Workbench, words: string[], folder: string): Promise<string[]> {
  const found: string[] = [];
  for (const path of new Set([folder, ""].flatMap((above) => TOOL_FOLDERS.map((name) => inside(above, name))))) {
    const place = await bench.locate(path);
    if (place && (await stat(place).catch(() => null))) found.push(place);
  }
  return found.length > 0 ? ["sh", "-c", 'PATH="$1:$PATH"; shift; exec "$@"', "sh", found.join(":"), ...words] : words;
}

export async function openSession<Result extends CommandResult>(
  bench: Bench<Result>,
  { keepLog, onProgress }: Hooks<Result>,
  prefix = "",
): Promise<Session> {
  return {
    ...bench,
    files: await readRepositoryFiles(bench.ref),
    announce: async ({ stage, words }) => onProgress?.(`${prefix}${stage}: ${commandLineOf(words)}`),
    async run({ words, folder = "", env, ...command }) {
      const started = await withOwnTools(bench, words, folder);
      const result = await bench.run({ ...command, folder, words: started, env: { ...NO_DOWNLOAD, ...env } });
      return { ...result, kept: await keepLog(result, words) };
    },
  };
}

export const recordOf = (check: Check, { exitCode, durationMs, kept }: Logged, ruling: Ruling): CheckRun => ({
  ...{ ...check, exitCode, durationMs, log: kept },
  ...ruling,
});

/** For a command of which only the exit code and the log are wanted. */
export async function runPlain(session: Session, check: Check): Promise<{ run: CheckRun; log: string }> {
  await session.announce(check);
  const result = await session.run({ words: check.words, folder: check.folder });
  return { run: recordOf(check, result, ruleOnCommand(check.stage, result)), log: result.log };
}
