import { queuePulls, runPull } from "./artifacts/pull";
import { resumeAudits, runAuditStep } from "./audit/job/run";
import { reportAudit } from "./audit/pull-request/report";
import { checkAuditedPullRequest, watchPullRequests } from "./audit/pull-request/watch";
import { pruneCommandLogs } from "./commands/run";
import type { Runtime } from "./context";
import { resumeOperations, runOperation } from "./delivery/run-operation";
import { checkNotedPullRequest, watchDeliveries } from "./delivery/watch";
import { resumeDiagnoses, runDiagnosis } from "./diagnosis/run-diagnosis";
import { resumeDispatches, runDispatch } from "./dispatch/worker";
import { resumeHarnessRuns, runHarness } from "./harness/apply/worker";
import { approveUnattended } from "./harness/auto-approve";
import { queueCodeScan } from "./harness/scan/due";
import { runCodeScan } from "./harness/scan/run";
import { requestMatching, runMatching } from "./identity/match-tests";
import { queueLedger, runLedgerJob } from "./ledger/refresh";
import { queueDigests } from "./notifications/digest";
import { pruneNotifications, sendNext, wakeEndpoints } from "./notifications/dispatch";
import { resumeMutationRuns, runMutation } from "./proof/run-mutation";
import { watchQuarantines } from "./quarantine/watch";
import { expireRuns } from "./results/retention";
import { pollForChanges } from "./scan/poll";
import { runScan } from "./scan/run-scan";
import { resumeVerifications, runVerification } from "./verification/job/run";

const OUTBOX_POLL_MS = 2000;
/** Each may spend its time limit on an endpoint that does not answer. */
const NOTIFICATION_WORKERS = 4;

/** Picks up whatever is due: work that a dead process left, pushes, schedules and open pull requests. */
async function tick(runtime: Runtime): Promise<void> {
  await resumeOperations(runtime);
  await resumeDiagnoses(runtime);
  await resumeHarnessRuns(runtime);
  await resumeDispatches(runtime);
  await resumeMutationRuns(runtime);
  await resumeAudits(runtime);
  await resumeVerifications(runtime);
  await pruneNotifications(runtime);
  await pruneCommandLogs(runtime);
  for (const workspace of await runtime.db.workspace.findMany()) {
    for (const duty of [
      pollForChanges,
      requestMatching,
      approveUnattended,
      queueCodeScan,
      watchDeliveries,
      watchPullRequests,
      watchQuarantines,
      queueDigests,
      queuePulls,
      queueLedger,
      expireRuns,
    ]) {
      await duty(runtime, workspace).catch((err) =>
        runtime.log.warn({ err, workspace: workspace.slug }, "Polling failed"),
      );
    }
  }
}

/** Returns a function that stops the timers. The workers themselves stop with the runtime. */
export async function startWorkers(runtime: Runtime, pollSeconds: number): Promise<() => void> {
  const { jobs, log } = runtime;
  await jobs.work("scan", (id) => runScan(runtime, id));
  await jobs.work("matching", (id) => runMatching(runtime, id));
  await jobs.work("code_scan", (id) => runCodeScan(runtime, id));
  // Two, so that one slow repository does not hold up every other delivery.
  await jobs.work("operation", (id) => runOperation(runtime, id));
  await jobs.work("operation", (id) => runOperation(runtime, id));
  await jobs.work("pull_request", (id) => checkNotedPullRequest(runtime, id));
  for (let count = 0; count < NOTIFICATION_WORKERS; count++)
    await jobs.work("notification", (id) => sendNext(runtime, id));
  await jobs.work("artifacts", (id) => runPull(runtime, id));
  // Only one, since the load of a second would change what the first sees.
  await jobs.work("diagnosis", (id) => runDiagnosis(runtime, id));
  await jobs.work("mutation", (id) => runMutation(runtime, id));
  await jobs.work("harness", (id) => runHarness(runtime, id));
  await jobs.work("dispatch", (id) => runDispatch(runtime, id));
  await jobs.work("ledger", (id) => runLedgerJob(runtime, id));
  await jobs.work("audited_pull", (id) => checkAuditedPullRequest(runtime, id));
  await jobs.work("audit", (id) => runAuditStep(runtime, "gather", id));
  await jobs.work("audit_checks", (id) => runAuditStep(runtime, "checks", id));
  await jobs.work("audit_report", (id) => reportAudit(runtime, id));
  await jobs.work("verification", (id) => runVerification(runtime, id));
  await jobs.work("tick", () => runtime.locks.withLock("tick", () => tick(runtime)));

  const report = (err: unknown): void => log.error({ err }, "Queueing failed");
  const queueTick = (): Promise<void> => jobs.send("tick", "all").catch(report);
  await queueTick();
  const timers = [
    setInterval(queueTick, pollSeconds * 1000),
    setInterval(() => wakeEndpoints(runtime).catch(report), OUTBOX_POLL_MS),
  ];
  return () => timers.forEach(clearInterval);
}
