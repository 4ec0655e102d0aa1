import type { Repository, Transaction } from "@/lib/adapters/database/client";
import { FINISHED_STATES } from "@/lib/engines/review/proposal";
import { type ForgeName, parseAddress, siteOf } from "@/lib/formats/repository-address";
import { recordActivity } from "../activity/record";
import { authorize, isOwner, requireOwner, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { requestScan } from "../scan/request-scan";
import { forTheRecord, inspectAll } from "./connect";
import { type ForgeCredential, readCredential } from "./credentials";
import { findRenames, followRename } from "./renames";
import { type RepositoryRole, type RepositoryRow, repositoriesOf, usesLocalForge } from "./repositories";

/** All that a page learns of a stored credential. */
export interface CredentialView {
  kind: ForgeCredential["kind"] | "unreadable";
  /** Repositories that share an entry have the same number. */
  entry: number;
}

export interface RepositoryView {
  role: RepositoryRole;
  name: string;
  /** Paths on the server are shown only to those who can change them. */
  location: string | null;
  /** Its page on a hosted forge. */
  url: string | null;
  defaultBranch: string;
  forge: ForgeName;
  credential: CredentialView | null;
  canPush: boolean;
  scannedCommit: string | null;
  fetchError: string | null;
}

export async function listRepositories(ctx: WorkspaceContext): Promise<RepositoryView[]> {
  authorize(ctx, "read");
  const repositories = await repositoriesOf(ctx);
  const entries = repositories.map(({ sealedCredential }) => sealedCredential);
  return repositories.map((repository) => {
    const { name, location, defaultBranch, sealedCredential, canPush, scannedCommit, fetchError } = repository;
    const forge = repository.forge as ForgeName;
    const address = parseAddress(location, forge);
    return {
      role: repository.role as RepositoryRole,
      name,
      location: isOwner(ctx) ? location : null,
      url: address && `${address.siteUrl}/${name}`,
      defaultBranch,
      forge,
      credential: sealedCredential
        ? { kind: readCredential(ctx, repository)?.kind ?? "unreadable", entry: entries.indexOf(sealedCredential) }
        : null,
      canPush,
      scannedCommit,
      fetchError,
    };
  });
}

/** A plain git repository that only moved keeps its name, under which its pull requests are filed. */
function withKeptName(row: RepositoryRow, before: Repository[]): RepositoryRow {
  const known = before.find(({ role }) => role === row.role && role !== "code");
  return known && row.forge === "local" ? { ...row, name: known.name } : row;
}

const isOnSameForge = (one: RepositoryRow, other: RepositoryRow): boolean =>
  usesLocalForge(one) ? usesLocalForge(other) : !usesLocalForge(other) && siteOf(one) === siteOf(other);

async function refuseIfReliedOn(
  tx: Transaction,
  workspaceId: string,
  before: Repository[],
  rows: RepositoryRow[],
): Promise<void> {
  const dropped = before.find(({ role }) => role !== "code" && !rows.some((row) => row.role === role));
  const open = await tx.proposal.findFirst({ where: { workspaceId, state: { notIn: FINISHED_STATES } } });
  // Dropping the orchestration repository would otherwise be a way round an open regression.
  if (dropped && open) {
    throw new ServiceError(
      "conflict",
      `Proposal #${open.number} relies on the ${dropped.role} repository. Finish or decline it first.`,
    );
  }
  const staying = rows.filter(usesLocalForge).map(({ name }) => name);
  const pull = await tx.localThread.findFirst({
    where: { workspaceId, kind: "pull", state: "open", repository: { notIn: staying } },
  });
  if (pull) {
    throw new ServiceError(
      "conflict",
      `Pull request #${pull.number} is open on Winnow's local forge, which ${pull.repository} would leave. Merge or close it first.`,
    );
  }
  const elsewhere = { workspaceId, repository: { notIn: rows.map(({ name }) => name) } };
  const delivery = await tx.delivery.findFirst({ where: { ...elsewhere, state: { in: ["open", "merged"] } } });
  // A repository that is gone for good must still be able to leave.
  const isReachable = before.some(({ name, fetchError }) => name === delivery?.repository && !fetchError);
  if (delivery && isReachable) {
    throw new ServiceError(
      "conflict",
      `Winnow is still following pull request #${delivery.number} of ${delivery.repository}. Close it, or merge it and fire its event, first.`,
    );
  }
}

export async function changeRepositories(ctx: WorkspaceContext, input: unknown): Promise<void> {
  requireOwner(ctx);
  const workspaceId = ctx.workspace.id;
  const before = await repositoriesOf(ctx);
  const rows = (await inspectAll(ctx, input, before)).map((row) => withKeptName(row, before));
  const renames = await findRenames(ctx, before, rows);
  await ctx.db.$transaction(async (tx) => {
    for (const rename of renames) await followRename(tx, ctx, rename);
    await refuseIfReliedOn(tx, workspaceId, before, rows);
    // A repository that comes back, or another that takes its name, starts with commands off.
    await tx.commandSettings.deleteMany({
      where: { workspaceId, repository: { notIn: rows.map(({ name }) => name) } },
    });
    const code = rows.flatMap(({ role, name }) => (role === "code" ? name : []));
    await tx.codeScan.deleteMany({ where: { workspaceId, repository: { notIn: code } } });
    // Pull requests are numbered afresh on another forge, so their audits stay only as a record.
    const sameForge = before.filter((old) => rows.some((row) => row.name === old.name && isOnSameForge(row, old)));
    const followed = [...sameForge.map(({ name }) => name), ...renames.map(({ to }) => to)];
    await tx.audit.updateMany({
      where: { workspaceId, repository: { notIn: followed } },
      data: { pullRequest: null, isOpen: false },
    });
    await tx.repository.deleteMany({ where: { workspaceId } });
    await tx.repository.createMany({ data: rows.map((row) => ({ ...row, workspaceId })) });
    await recordActivity(tx, ctx, {
      action: "settings.repositories_changed",
      summary: "Changed the repositories",
      detail: { repositories: rows.map(forTheRecord) },
    });
  });
  await requestScan(ctx, "settings");
}
