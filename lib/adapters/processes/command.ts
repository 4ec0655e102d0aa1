import { spawn } from "node:child_process";

export interface Command {
  program: string;
  args: string[];
  cwd: string;
  /** The whole environment: nothing else is inherited. */
  env: NodeJS.ProcessEnv;
  input: string | Uint8Array;
  timeLimitMs: number;
  /** It is stopped once it has written more than this. */
  mostBytes: number;
}

export interface Ending {
  /** Undefined unless it ran to its own end. */
  exitCode: number | undefined;
  /** Otherwise why not: "ETIMEDOUT", "too much output", a signal, or the error that kept it from starting. */
  failure?: string;
  stderr: string;
}

/** Takes the next piece of standard output. No more is read until a returned promise settles. */
export type OnOutput = (chunk: Buffer) => unknown;
export type RunCommand = (command: Command, onOutput: OnOutput) => Promise<Ending>;

const MOST_STDERR_BYTES = 1024 * 1024;
const GRACE_MS = 5000;

const runChild: RunCommand = ({ program, args, cwd, env, input, timeLimitMs, mostBytes }, onOutput) =>
  new Promise((resolve) => {
    const child = spawn(program, args, { cwd, env, windowsHide: true });
    const stderr: Buffer[] = [];
    let [outputBytes, stderrBytes] = [0, 0];
    let failure: string | undefined;
    const stop = (why: string): void => {
      failure ??= why;
      child.kill();
      setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
      // A process that it started may hold these open.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const timer = setTimeout(stop, timeLimitMs, "ETIMEDOUT");

    child.on("error", (error: NodeJS.ErrnoException) => {
      failure ??= error.code;
    });
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      failure ??= signal ?? undefined;
      resolve({
        exitCode: failure ? undefined : (code ?? undefined),
        failure,
        stderr: Buffer.concat(stderr).toString(),
      });
    });
    // Without file descriptors to spare, there are no pipes.
    if (!child.stdin) return;
    // Ending before it has read all its input is the program's choice, and its exit code says the rest.
    child.stdin.on("error", () => {}).end(input);
    child.stderr.on("data", (chunk: Buffer) => {
      if (stderrBytes < MOST_STDERR_BYTES) stderr.push(chunk);
      stderrBytes += chunk.length;
    });
    child.stdout.on("data", (chunk: Buffer) => {
      outputBytes += chunk.length;
      if (outputBytes > mostBytes) return stop("too much output");
      const taken = onOutput(chunk);
      if (!(taken instanceof Promise)) return;
      child.stdout.pause();
      taken.finally(() => child.stdout.resume());
    });
  });

/** Runs the command as a child of this process. Node throws some reasons for not starting it, and emits the others. */
export const runHere: RunCommand = (command, onOutput) =>
  runChild(command, onOutput).catch(({ code }: NodeJS.ErrnoException) => ({
    exitCode: undefined,
    failure: code,
    stderr: "",
  }));

/** On `globalThis`, because the dashboard's bundle has a copy of this module of its own. */
export const shared = globalThis as { winnowLauncher?: RunCommand };

/** Runs the command through this thread's launcher, if it has one. */
export const runCommand: RunCommand = (command, onOutput) => (shared.winnowLauncher ?? runHere)(command, onOutput);
