import { FINISHED_STATES } from "@/lib/engines/review/proposal";
import { recordActivity } from "../activity/record";
import { authorize, isOwner, requireOwner, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { requestScan } from "../scan/request-scan";
import { inspectAll } from "./connect";
import { REPOSITORY_ROLES, type RepositoryRole } from "./repositories";

export interface RepositoryView {
  role: RepositoryRole;
  name: string;
  /** Paths on the server are shown only to those who can change them. */
  location: string | null;
  defaultBranch: string;
  forge: string;
  scannedCommit: string | null;
  fetchError: string | null;
}

export async function listRepositories(ctx: WorkspaceContext): Promise<RepositoryView[]> {
  authorize(ctx, "read");
  const repositories = await ctx.db.repository.findMany({
    where: { workspaceId: ctx.workspace.id },
    orderBy: { name: "asc" },
  });
  return REPOSITORY_ROLES.flatMap((role) =>
    repositories
      .filter((repository) => repository.role === role)
      .map(({ name, location, defaultBranch, forge, scannedCommit, fetchError }) => ({
        role,
        name,
        defaultBranch,
        forge,
        scannedCommit,
        fetchError,
        location: isOwner(ctx) ? location : null,
      })),
  );
}

export async function changeRepositories(ctx: WorkspaceContext, input: unknown): Promise<void> {
  requireOwner(ctx);
  const workspaceId = ctx.workspace.id;
  const rows = await inspectAll(ctx, input);
  await ctx.db.$transaction(async (tx) => {
    const before = await tx.repository.findMany({ where: { workspaceId } });
    const dropped = before.find(({ role }) => role !== "code" && !rows.some((row) => row.role === role));
    const open = await tx.proposal.findFirst({ where: { workspaceId, state: { notIn: FINISHED_STATES } } });
    // Dropping the orchestration repository would otherwise be a way round an open regression.
    if (dropped && open) {
      throw new ServiceError(
        "conflict",
        `Proposal #${open.number} relies on the ${dropped.role} repository. Finish or decline it first.`,
      );
    }
    // A repository that only moved keeps its name, under which its pull requests are filed.
    const data = rows.map((row) => ({
      ...row,
      workspaceId,
      name: before.find(({ role }) => role === row.role && role !== "code")?.name ?? row.name,
    }));
    await tx.repository.deleteMany({ where: { workspaceId } });
    await tx.repository.createMany({ data });
    await recordActivity(tx, ctx, {
      action: "settings.repositories_changed",
      summary: "Changed the repositories",
      detail: { repositories: rows },
    });
  });
  await requestScan(ctx, "settings");
}
