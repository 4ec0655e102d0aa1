// The entry point of the process that runs one checkout's commands. It outlives a Winnow that is killed, to clear up.
import { setMaxListeners } from "node:events";
import { basename } from "node:path";
import { type CommandResult, type Execution, execute } from "./execute";
import { clearRunFolder } from "./folder";
import { endOffspring, MARK } from "./offspring";

export type Request = "stop" | { id: number; execution: Execution };
export type Reply = { id: number; pid: number } | { id: number; result: CommandResult };

const folder = process.argv[2] as string;
const stop = new AbortController();
setMaxListeners(0, stop.signal);
const running = new Map<number, Promise<void>>();
const reply = (message: Reply): void => void process.send?.(message, () => {});

async function run(id: number, execution: Execution): Promise<void> {
  const mark = `${basename(folder)}/${id}/`;
  const result = await execute(
    { ...execution, env: { ...execution.env, [MARK]: mark } },
    {
      stop: stop.signal,
      onStart: (pid) => reply({ id, pid }),
      // While other commands run, working in the folder does not show whose a process is.
      end: (pid) => endOffspring({ leaders: [pid], mark, folder: running.size === 1 ? folder : undefined }),
    },
  );
  running.delete(id);
  reply({ id, result });
}

async function finish(): Promise<void> {
  stop.abort();
  await Promise.all(running.values());
  await clearRunFolder(folder).finally(() => process.exit());
}

process.on("message", (request: Request) => {
  if (request === "stop") stop.abort();
  else running.set(request.id, run(request.id, request.execution));
});
// The channel closes however the parent ends.
process.on("disconnect", finish).on("SIGTERM", finish).on("SIGINT", finish);
if (!process.connected) void finish();
