import type { Repository, Workspace } from "@/lib/adapters/database/client";
import { listRemoteBranches } from "@/lib/adapters/git/remote";
import { settingsOf } from "../config/layers";
import { type Runtime, systemContext } from "../context";
import { remoteOf } from "../workspaces/repositories";
import { ACTIVE_SCAN, requestScan } from "./request-scan";

const PAUSE_AFTER_NO_RESULT_MS = 10 * 60_000;

/** Losing or regaining the repository counts, since that changes what is refused. */
async function hasChanged(runtime: Runtime, repository: Repository): Promise<boolean> {
  const branches = await listRemoteBranches(remoteOf(runtime, repository)).catch(() => null);
  const head = branches?.heads.get(repository.defaultBranch);
  return head ? head !== repository.scannedCommit || repository.fetchError !== null : repository.fetchError === null;
}

/** Queues a scan after a push, or when the schedule says so. */
export async function pollForChanges(runtime: Runtime, workspace: Workspace): Promise<void> {
  const where = { workspaceId: workspace.id };
  const active = await runtime.db.scan.findFirst({ where: { ...where, ...ACTIVE_SCAN } });
  // Its process may have died. If not, the second job finds it finished.
  if (active) return runtime.jobs.send("scan", active.id);

  const last = await runtime.db.scan.findFirst({ where, orderBy: { id: "desc" } });
  const age = runtime.now().getTime() - (last?.finishedAt?.getTime() ?? 0);
  if (last && last.status !== "done" && age < PAUSE_AFTER_NO_RESULT_MS) return;

  const repositories = await runtime.db.repository.findMany({ where });
  const isPushed = (await Promise.all(repositories.map((repository) => hasChanged(runtime, repository)))).includes(
    true,
  );
  const minutes = settingsOf(workspace).scan_interval_minutes;
  if (isPushed || (minutes > 0 && age >= minutes * 60_000))
    await requestScan(systemContext(runtime, workspace), isPushed ? "push" : "schedule");
}
