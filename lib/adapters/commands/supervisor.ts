import { spawn } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "../package-root";
import type { CommandResult, Execution } from "./execute";
import { clearRunFolder } from "./folder";
import type { Reply, Request } from "./supervisor-main";

/** A hold on one command. Once that has ended, only the rest of its log is left to take. */
export interface Running {
  /** Asks it to end, and then makes it. */
  stop(): void;
  /** Ends it and all that it started with no warning, as a crash would. */
  kill(): void;
  /** What it has written since this was last called, capped like a log. */
  takeLog(): Promise<string>;
}

export interface Supervisor {
  run(execution: Execution, onStart?: (running: Running) => void): Promise<CommandResult>;
  /** Ends the commands that are running. Each still gives its result. */
  stop(): void;
  /** Ends everything, and removes the folder. */
  close(): Promise<void>;
}

interface Call {
  pid?: number;
  onStart?(running: Running): void;
  /** Those who wait for its log, in order. */
  readers: ((news: string) => void)[];
  /** The end of its log, if nobody was waiting for that. */
  unread: string[];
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

  const holdOn = (id: number, { readers, unread }: Call): Running => ({
    stop: () => send({ id, wish: "stop" }),
    kill: () => send({ id, wish: "kill" }),
    async takeLog() {
      if (!calls.has(id)) return unread.pop() ?? "";
      send({ id, wish: "log" });
      return new Promise((resolve) => readers.push(resolve));
    },
  });
  function forget(id: number): void {
    for (const read of calls.get(id)?.readers ?? []) read("");
    calls.delete(id);
  }

  child.on("message", (reply: Reply) => {
    const call = calls.get(reply.id);
    if (!call) return;
    if ("pid" in reply) {
      call.pid = reply.pid;
      call.onStart?.(holdOn(reply.id, call));
      return;
    }
    const read = call.readers.shift();
    if (read) read(reply.news);
    else call.unread.push(reply.news);
    if ("result" in reply) {
      forget(reply.id);
      call.resolve(reply.result);
    }
  });
  let hasEnded = false;
  const cleared = new Promise((ended) => child.on("exit", ended).on("error", ended)).then(async () => {
    hasEnded = true;
    const leaders = [...calls.values()].flatMap(({ pid }) => pid ?? []);
    await clearRunFolder(folder, leaders).finally(() => {
      for (const [id, { reject }] of calls) {
        forget(id);
        reject(lost());
      }
    });
  });
  cleared.catch(() => {});

  return {
    run: (execution, onStart) =>
      new Promise((resolve, reject) => {
        if (hasEnded) throw lost();
        calls.set(++lastId, { resolve, reject, onStart, readers: [], unread: [] });
        send({ id: lastId, execution });
      }),
    stop: () => send("stop"),
    close() {
      if (child.connected) child.disconnect();
      return cleared;
    },
  };
}
