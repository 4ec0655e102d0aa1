import { fork } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "../package-root";
import { type Ending, type OnOutput, type RunCommand, runHere, shared } from "./command";
import type { Reply, Request } from "./launcher-main";

interface Call {
  onOutput: OnOutput;
  resolve(ending: Ending): void;
}

function stopGroup(leader: number): void {
  try {
    process.kill(-leader);
  } catch {
    // Nothing was running.
  }
}

/** Commands run as this process's own children until the launcher is ready, so one that cannot start does no harm. */
function forkLauncher(file: string): void {
  shared.winnowLauncher = runHere;
  const child = fork(file, {
    env: {} as NodeJS.ProcessEnv,
    execArgv: ["--max-semi-space-size=1"],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    detached: true,
  });
  const calls = new Map<number, Call>();
  let lastId = 0;
  const keepAliveWhileBusy = (): void => {
    for (const handle of [child, child.channel]) calls.size > 0 ? handle?.ref() : handle?.unref();
  };
  const run: RunCommand = (command, onOutput) =>
    new Promise((resolve) => {
      const request: Request = { id: ++lastId, command };
      child.send(request);
      calls.set(request.id, { onOutput, resolve });
      keepAliveWhileBusy();
    });

  child.on("message", (reply: Reply) => {
    if (reply === "ready") {
      if (child.exitCode === null && child.signalCode === null) shared.winnowLauncher = run;
      return;
    }
    const call = calls.get(reply.id);
    if ("chunk" in reply) return call?.onOutput(reply.chunk);
    calls.delete(reply.id);
    keepAliveWhileBusy();
    call?.resolve(reply.ending);
  });
  // A message that could not be sent is answered when the launcher's exit is seen.
  child.on("error", () => {});
  child.on("exit", () => {
    if (shared.winnowLauncher !== run) return;
    if (child.pid) stopGroup(child.pid);
    // What was under way may have taken effect, so it fails and is not run again.
    for (const { resolve } of calls.values()) resolve({ exitCode: undefined, failure: "interrupted", stderr: "" });
    calls.clear();
    shared.winnowLauncher = (command, onOutput) => {
      forkLauncher(file);
      return runHere(command, onOutput);
    };
  });
  keepAliveWhileBusy();
}

/**
 * On Linux, starting a program copies the parent's page tables while its event loop waits, which for a server takes
 * longer than most git commands do. From now on this thread's commands are started by a small process instead.
 */
export function startLauncher(): void {
  if (process.platform === "linux" && !shared.winnowLauncher) forkLauncher(join(packageRoot(), "dist", "launcher.js"));
}
