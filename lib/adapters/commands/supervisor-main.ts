// The entry point of the process that runs one checkout's commands. It outlives a Winnow that is killed, to clear up.
import { basename } from "node:path";
import { type CommandResult, type Execution, execute } from "./execute";
import { clearRunFolder } from "./folder";
import { type CappedLog, cappedLog } from "./log";
import { endOffspring, MARK } from "./offspring";

type Wish = "stop" | "kill" | "log";
export type Request = "stop" | ({ id: number } & ({ execution: Execution } | { wish: Wish }));
export type Reply = { id: number } & ({ pid: number } | { news: string } | { news: string; result: CommandResult });

interface Control {
  stop: AbortController;
  /** What it has written since that was last asked for. */
  news: CappedLog;
}

const folder = process.argv[2] as string;
const running = new Map<number, Control & { ended: Promise<void> }>();
const reply = (message: Reply): void => void process.send?.(message, () => {});

async function run(id: number, execution: Execution, control: Control): Promise<void> {
  const stop = control.stop.signal;
  const mark = `${basename(folder)}/${id}/`;
  const result = await execute(
    { ...execution, env: { ...execution.env, [MARK]: mark } },
    {
      stop,
      onStart: (pid) => reply({ id, pid }),
      onOutput: (chunk) => control.news.add(chunk),
      // While other commands run, working in the folder does not show whose a process is.
      end: (pid) =>
        endOffspring(
          { leaders: [pid], mark, folder: running.size === 1 ? folder : undefined },
          stop.reason === "kill" ? 0 : undefined,
        ),
    },
  );
  running.delete(id);
  reply({ id, result, news: control.news.text() });
}

function start(id: number, execution: Execution): void {
  const control: Control = { stop: new AbortController(), news: cappedLog() };
  running.set(id, Object.assign(control, { ended: run(id, execution, control) }));
}

function grant(id: number, wish: Wish): void {
  const control = running.get(id);
  if (!control) return;
  if (wish === "log") {
    reply({ id, news: control.news.text() });
    control.news = cappedLog();
  } else control.stop.abort(wish);
}

function stopAll(): void {
  for (const id of running.keys()) grant(id, "stop");
}

async function finish(): Promise<void> {
  stopAll();
  await Promise.all([...running.values()].map(({ ended }) => ended));
  await clearRunFolder(folder).finally(() => process.exit());
}

process.on("message", (request: Request) => {
  if (request === "stop") stopAll();
  else if ("wish" in request) grant(request.id, request.wish);
  else start(request.id, request.execution);
});
// The channel closes however the parent ends.
process.on("disconnect", finish).on("SIGTERM", finish).on("SIGINT", finish);
if (!process.connected) void finish();
