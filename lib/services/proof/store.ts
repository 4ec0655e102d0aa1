import type { MutationRun, Transaction } from "@/lib/adapters/database/client";
import type { WorkspaceContext } from "../context";
import { UNDER_WAY } from "../lease";

export type MutationStatus = "queued" | "running" | "done" | "failed" | "cancelled";
export type MutationSource = "stryker" | "import" | "upload";

/** For each repository and source. A plan keeps its own copy of the kills that it rests on. */
const MOST_KEPT = 50;

type NewRun = Pick<MutationRun, "repository" | "commit" | "key"> &
  Partial<Pick<MutationRun, "targets" | "paths" | "notes" | "matrix" | "proposalNumber">> & {
    source: MutationSource;
    status: MutationStatus;
  };

/** Takes the place of an earlier run of the same work, and of the oldest. */
export async function saveRun(tx: Transaction, ctx: WorkspaceContext, run: NewRun): Promise<string> {
  const owner = { workspaceId: ctx.workspace.id, repository: run.repository };
  const fresh = {
    error: null,
    progress: null,
    commandRunId: null,
    claim: null,
    interruptions: 0,
    leaseUntil: new Date(0),
  };
  const data = { ...owner, ...fresh, targets: [], paths: [], ...run, createdBy: ctx.actor.name, createdAt: ctx.now() };
  const { id } = await tx.mutationRun.upsert({
    where: { workspaceId_repository_key: { ...owner, key: run.key } },
    create: data,
    update: data,
    select: { id: true },
  });
  const oldest = await tx.mutationRun.findMany({
    where: { ...owner, source: run.source, status: { notIn: UNDER_WAY } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    skip: MOST_KEPT,
    select: { id: true },
  });
  if (oldest.length > 0) await tx.mutationRun.deleteMany({ where: { id: { in: oldest.map((run) => run.id) } } });
  return id;
}
