import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { cappedLog } from "./log";

export interface Execution {
  words: string[];
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  input: string;
  timeLimitMs: number;
  keepsOutput: boolean;
}

export interface CommandResult {
  ending: "exited" | "killed" | "timed_out" | "stopped" | "not_started";
  /** Null unless it exited. */
  exitCode: number | null;
  durationMs: number;
  /** Both streams, without the middle if they were long. */
  log: string;
  /** All of standard output, if that was asked for and is within the limit. */
  output: string | null;
  /** Standard error alone, capped like the log, if the output was asked for. */
  errorLog?: string;
}

export interface Watch {
  stop: AbortSignal;
  onStart(pid: number): void;
  onOutput(chunk: Buffer): void;
  /** Ends the command and all that it started. */
  end(pid: number): Promise<void>;
}

const MOST_OUTPUT_BYTES = 32 * 1024 * 1024;
const DRAIN_MS = 1000;

async function runToEnd(execution: Execution, watch: Watch): Promise<Omit<CommandResult, "durationMs">> {
  const [program = "", ...args] = execution.words;
  const child = spawn(program, args, { cwd: execution.cwd, env: execution.env as NodeJS.ProcessEnv, detached: true });
  const { pid } = child;
  if (pid === undefined) throw (await once(child, "error"))[0];
  watch.onStart(pid);

  const [log, errorLog] = [cappedLog(), cappedLog()];
  let output: Buffer[] | null = execution.keepsOutput ? [] : null;
  let outputBytes = 0;
  child.stdin.on("error", () => {}).end(execution.input);
  for (const stream of [child.stdout, child.stderr]) stream.on("data", log.add).on("data", watch.onOutput);
  child.stderr.on("data", errorLog.add);
  child.stdout.on("data", (chunk: Buffer) => {
    outputBytes += chunk.length;
    if (outputBytes > MOST_OUTPUT_BYTES) output = null;
    output?.push(chunk);
  });
  const closed = once(child, "close");

  let timer: NodeJS.Timeout | undefined;
  const ending = await new Promise<CommandResult["ending"]>((resolve) => {
    timer = setTimeout(resolve, execution.timeLimitMs, "timed_out");
    child.on("exit", (code) => resolve(code === null ? "killed" : "exited"));
    watch.stop.addEventListener("abort", () => resolve("stopped"));
  });
  clearTimeout(timer);
  await watch.end(pid);
  // A process that could not be found may hold the pipes open for ever.
  await Promise.race([closed, sleep(DRAIN_MS)]);
  for (const pipe of child.stdio) pipe?.destroy();
  return {
    ending,
    exitCode: ending === "exited" ? child.exitCode : null,
    log: log.text(),
    output: output && Buffer.concat(output).toString(),
    ...(execution.keepsOutput && { errorLog: errorLog.text() }),
  };
}

/** Never rejects: a command that cannot start says why in its log. */
export async function execute(execution: Execution, watch: Watch): Promise<CommandResult> {
  const started = performance.now();
  const result = await runToEnd(execution, watch).catch(({ code, message }: NodeJS.ErrnoException) => {
    const why = code === "ENOENT" ? "it was not found" : (code ?? message);
    const log = `${execution.words[0]} could not be started: ${why}.`;
    return { ending: "not_started" as const, exitCode: null, log, output: null };
  });
  return { ...result, durationMs: Math.round(performance.now() - started) };
}
