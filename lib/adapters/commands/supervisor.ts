import { spawn } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "../package-root";
import type { CommandResult, Execution } from "./execute";
import { clearRunFolder } from "./folder";
import type { Reply, Request } from "./supervisor-main";

export interface Supervisor {
  run(execution: Execution): Promise<CommandResult>;
  /** Ends the commands that are running. Each still gives its result. */
  stop(): void;
  /** Ends everything, and removes the folder. */
  close(): Promise<void>;
}

interface Call {
  pid?: number;
  resolve(result: CommandResult): void;
  reject(error: Error): void;
}

const lost = (): Error => new Error("The command was interrupted: the process that watched over it has ended.");

/** Whichever of the two processes is killed, the other clears up. */
export function startSupervisor(folder: string): Supervisor {
  // With `fork`, the dashboard's bundler would try to bundle the script.
  const child = spawn(process.execPath, [join(packageRoot(), "dist", "supervisor.js"), folder], {
    cwd: "/",
    env: {} as NodeJS.ProcessEnv,
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    detached: true,
  });
  const calls = new Map<number, Call>();
  let lastId = 0;
  // A message that could not be sent is answered when the exit is seen.
  const send = (request: Request): void => void child.send(request, () => {});

  child.on("message", (reply: Reply) => {
    const call = calls.get(reply.id);
    if (call && "pid" in reply) call.pid = reply.pid;
    if (!("result" in reply)) return;
    calls.delete(reply.id);
    call?.resolve(reply.result);
  });
  let hasEnded = false;
  const cleared = new Promise((ended) => child.on("exit", ended).on("error", ended)).then(async () => {
    hasEnded = true;
    const leaders = [...calls.values()].flatMap(({ pid }) => pid ?? []);
    await clearRunFolder(folder, leaders).finally(() => {
      for (const { reject } of calls.values()) reject(lost());
    });
  });
  cleared.catch(() => {});

  return {
    run: (execution) =>
      new Promise((resolve, reject) => {
        if (hasEnded) throw lost();
        calls.set(++lastId, { resolve, reject });
        send({ id: lastId, execution });
      }),
    stop: () => send("stop"),
    close() {
      if (child.connected) child.disconnect();
      return cleared;
    },
  };
}
