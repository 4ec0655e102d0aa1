import type { Runtime } from "./context";
import { resumeOperations, runOperation } from "./delivery/run-operation";
import { checkNotedPullRequest, watchDeliveries } from "./delivery/watch";
import { pollForChanges } from "./scan/poll";
import { runScan } from "./scan/run-scan";

/** Picks up whatever is due: work that a dead process left, pushes, schedules and open pull requests. */
export async function tick(runtime: Runtime): Promise<void> {
  await resumeOperations(runtime);
  for (const workspace of await runtime.db.workspace.findMany()) {
    for (const duty of [pollForChanges, watchDeliveries]) {
      await duty(runtime, workspace).catch((err) =>
        runtime.log.warn({ err, workspace: workspace.slug }, "Polling failed"),
      );
    }
  }
}

/** Returns a function that stops the timer. The workers themselves stop with the runtime. */
export async function startWorkers(runtime: Runtime, pollSeconds: number): Promise<() => void> {
  const { jobs, log } = runtime;
  await jobs.work("scan", (id) => runScan(runtime, id));
  // Two, so that one slow repository does not hold up every other delivery.
  await jobs.work("operation", (id) => runOperation(runtime, id));
  await jobs.work("operation", (id) => runOperation(runtime, id));
  await jobs.work("pull_request", (id) => checkNotedPullRequest(runtime, id));
  await jobs.work("tick", () => runtime.locks.withLock("tick", () => tick(runtime)));

  const queueTick = (): Promise<void> => jobs.send("tick", "all").catch((err) => log.error({ err }, "Queueing failed"));
  await queueTick();
  const timer = setInterval(queueTick, pollSeconds * 1000);
  return () => clearInterval(timer);
}
