import type { LedgerEntry, Prisma, Repository } from "@/lib/adapters/database/client";
import { type Entry, LEDGER_KINDS, type LedgerKind } from "@/lib/engines/ledger/entry";
import { type ForgeName, parseAddress } from "@/lib/formats/repository-address";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";
import { repositoriesOf } from "../workspaces/repositories";
import { entryOf, queueLedger } from "./refresh";

export interface LedgerRow extends Entry {
  commitUrl: string | null;
  canBeRestored: boolean;
}

export interface LedgerSummary {
  /** Of the tests that are still out. */
  counts: Record<LedgerKind, number>;
  isUpdating: boolean;
}

/** A number that was read from a commit's subject leads to the repository's own site. */
function rowOf(row: LedgerEntry, repositories: Repository[]): LedgerRow {
  const entry = entryOf(row);
  const { pullRequest, pullRequestUrl, evidence, kind, endedAt } = entry;
  const repository = repositories.find(({ name }) => name === entry.repository);
  const site = repository && parseAddress(repository.location, repository.forge as ForgeName);
  const home = site && `${site.siteUrl}/${entry.repository}`;
  const guess = home && pullRequest && `${home}/${repository.forge === "github" ? "pull" : "pulls"}/${pullRequest}`;
  return {
    ...entry,
    // An event can give any text as its URL.
    pullRequestUrl: pullRequestUrl && /^https?:\/\//.test(pullRequestUrl) ? pullRequestUrl : guess || null,
    commitUrl: home && evidence.commit ? `${home}/commit/${evidence.commit}` : null,
    canBeRestored: !!repository && !endedAt && (kind === "retired" || kind === "merged"),
  };
}

const STATES: Record<string, Prisma.LedgerEntryWhereInput> = {
  out: { endedAt: null },
  ended: { endedAt: { not: null } },
};

export async function listLedger(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<LedgerRow>> {
  authorize(ctx, "read");
  const { kind, state = "" } = query.filters;
  const where = {
    workspaceId: ctx.workspace.id,
    kind: LEDGER_KINDS.find((known) => known === kind),
    ...(Object.hasOwn(STATES, state) && STATES[state]),
    AND: searching(query, ["title", "file", "who", "why"]),
  };
  const orderBy = ordering<Prisma.LedgerEntryOrderByWithRelationInput>(
    query,
    { test: "title", kind: "kind", who: "who", at: "at" },
    [{ at: "desc" }, { id: "asc" }],
  );
  const repositories = await repositoriesOf(ctx);
  return paged(query, ctx.db.ledgerEntry.count({ where }), async (range) =>
    (await ctx.db.ledgerEntry.findMany({ where, orderBy, ...range })).map((row) => rowOf(row, repositories)),
  );
}

/** Also has the ledger brought up to date, which the page then shows by itself. */
export async function getLedgerSummary(ctx: WorkspaceContext): Promise<LedgerSummary> {
  authorize(ctx, "read");
  const where = { workspaceId: ctx.workspace.id, endedAt: null };
  const groups = await ctx.db.ledgerEntry.groupBy({ by: ["kind"], where, _count: true });
  const counts = LEDGER_KINDS.map((kind) => [kind, groups.find((group) => group.kind === kind)?._count ?? 0]);
  return { counts: Object.fromEntries(counts), isUpdating: await queueLedger(ctx, ctx.workspace) };
}

export async function getLedgerEntry(ctx: WorkspaceContext, id: string): Promise<LedgerRow> {
  authorize(ctx, "read");
  const row = await ctx.db.ledgerEntry.findFirst({ where: { workspaceId: ctx.workspace.id, id: asKey(id) } });
  return rowOf(found(row, "That entry"), await repositoriesOf(ctx));
}
