import { type ArtifactPull, storableText, type Workspace } from "@/lib/adapters/database/client";
import { actionsOf } from "@/lib/adapters/forge/actions";
import { hasStatus, isForgeBusy } from "@/lib/adapters/forge/errors";
import { messageOf } from "@/lib/formats/problem";
import { type Runtime, systemContext, type WorkspaceContext } from "../context";
import { hostedOf } from "../workspaces/repositories";
import { listArtifacts } from "./list";
import { pullableRepositories } from "./settings";
import { takeArtifact } from "./take";

export const ARTIFACTS_PER_JOB = 20;
/** At two requests an artifact, a back-fill leaves half of the hourly 5,000 to Winnow's other work. */
const PAUSE_MS = 60_000;
const PAUSE_AFTER_ERROR_MS = 10 * 60_000;

const NO_PERMISSION =
  "GitHub does not let Winnow read this repository's artifacts. Give the token or the App the “Actions: read” permission (for a classic token, the repo scope), then pull again.";

async function pullBatch(ctx: WorkspaceContext, pull: ArtifactPull): Promise<void> {
  const { db } = ctx;
  const repository = (await pullableRepositories(ctx)).find(({ name }) => name === pull.repository);
  if (!repository) return;
  const actions = actionsOf(hostedOf(ctx, repository));
  await db.artifact.deleteMany({ where: { pullId: pull.id, expiresAt: { lt: ctx.now() } } });
  await listArtifacts(ctx, pull, actions);

  const due = await db.artifact.findMany({
    where: { pullId: pull.id, status: "waiting", runAfter: { lte: ctx.now() } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: ARTIFACTS_PER_JOB,
  });
  for (const artifact of due) {
    if ((await db.artifactPull.count({ where: { id: pull.id, isOn: true, pattern: pull.pattern } })) === 0) break;
    await takeArtifact(ctx, pull, actions, artifact);
  }
}

async function pullOnce(runtime: Runtime, id: string): Promise<void> {
  const { db } = runtime;
  const where = { id, isOn: true, runAfter: { lte: runtime.now() } };
  const pull = await db.artifactPull.findFirst({ where, include: { workspace: true } });
  if (!pull) return;
  const after = (ms: number): Date => new Date(runtime.now().getTime() + ms);
  const data = await pullBatch(systemContext(runtime, pull.workspace), pull).then(
    () => ({ error: null, pulledAt: runtime.now(), runAfter: after(PAUSE_MS) }),
    (error: unknown) => ({
      error: hasStatus(error, 403, 404) ? `${NO_PERMISSION} ${error.message}` : storableText(messageOf(error)),
      runAfter: after(isForgeBusy(error) ? error.retryAt.getTime() - Date.now() : PAUSE_AFTER_ERROR_MS),
    }),
  );
  // If someone has asked for a pull meanwhile, it stays due.
  await db.artifactPull.updateMany({ where: { id, runAfter: pull.runAfter }, data });
}

/** The job: lists what is new, and takes a bounded number of artifacts, newest first. */
export const runPull = (runtime: Runtime, id: string): Promise<void> =>
  runtime.locks.withLock(`pull ${id}`, () => pullOnce(runtime, id));

export async function queuePulls(runtime: Runtime, workspace: Workspace): Promise<void> {
  const where = { workspaceId: workspace.id, isOn: true, runAfter: { lte: runtime.now() } };
  for (const { id } of await runtime.db.artifactPull.findMany({ where })) await runtime.jobs.send("artifacts", id);
}
