import type { Transaction } from "@/lib/adapters/database/client";
import { surplusOf } from "@/lib/engines/dispatch/gotchas";
import type { Note } from "@/lib/engines/dispatch/notes";
import { sharesFile } from "@/lib/engines/task-plans/overlap";
import type { Gotcha } from "@/lib/formats/agents/packet";
import { plural, shorten } from "@/lib/formats/text";
import { recordActivity } from "../activity/record";
import { settingsOf } from "../config/layers";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";
import type { GotchaView } from "./view-types";

export type Lesson = Gotcha;

const OLDEST_FIRST = [{ createdAt: "asc" }, { id: "asc" }] as const;

const liveIn = (tx: Transaction, { workspace }: WorkspaceContext, repository: string): Promise<GotchaView[]> =>
  tx.gotcha.findMany({
    where: { workspaceId: workspace.id, repository, archivedAt: null },
    orderBy: [...OLDEST_FIRST],
  });

/** Those for a packet about these paths or globs. Each counts as used. */
export async function takeGotchas(ctx: WorkspaceContext, repository: string, files: string[]): Promise<Gotcha[]> {
  const matching = (await liveIn(ctx.db, ctx, repository)).filter(({ paths }) => sharesFile(paths, files) !== null);
  const where = { id: { in: matching.map(({ id }) => id) } };
  if (matching.length > 0) await ctx.db.gotcha.updateMany({ where, data: { uses: { increment: 1 } } });
  return matching.map(({ paths, lesson }) => ({ paths, lesson }));
}

async function archiveSurplus(tx: Transaction, ctx: WorkspaceContext, newcomer: GotchaView): Promise<number> {
  const live = await liveIn(tx, ctx, newcomer.repository);
  const ids = surplusOf(live, settingsOf(ctx.workspace).gotchas_max, newcomer.id).map(({ id }) => id);
  return (await tx.gotcha.updateMany({ where: { id: { in: ids } }, data: { archivedAt: ctx.now() } })).count;
}

/** Returns what the trace is to say. A lesson that is already known is not recorded twice. */
export async function recordGotcha(
  tx: Transaction,
  ctx: WorkspaceContext,
  { paths, lesson, ...source }: Lesson & { repository: string; proposalNumber: number },
): Promise<Note[]> {
  const key = { workspaceId: ctx.workspace.id, repository: source.repository, lesson };
  if (await tx.gotcha.count({ where: { ...key, paths: { hasEvery: paths }, archivedAt: null } })) return [];
  const gotcha = await tx.gotcha.create({ data: { ...key, ...source, paths, createdAt: ctx.now() } });
  const archived = await archiveSurplus(tx, ctx, gotcha);
  const room = archived > 0 ? `, and archived ${plural(archived, "little-used one")}` : "";
  return [{ kind: "gotcha", summary: `Recorded a gotcha${room}: ${lesson}`, detail: { paths } }];
}

/** The live ones, most used first, and then the archive. */
export async function listGotchas(ctx: WorkspaceContext): Promise<GotchaView[]> {
  authorize(ctx, "read");
  return ctx.db.gotcha.findMany({
    where: { workspaceId: ctx.workspace.id },
    omit: { workspaceId: true },
    orderBy: [{ archivedAt: { sort: "desc", nulls: "first" } }, { uses: "desc" }, { id: "desc" }],
  });
}

async function shelve(ctx: WorkspaceContext, id: string, isArchived: boolean): Promise<void> {
  authorize(ctx, "review");
  await ctx.db.$transaction(async (tx) => {
    const where = { id: asKey(id), workspaceId: ctx.workspace.id };
    const gotcha = found(await tx.gotcha.findFirst({ where }), "That gotcha");
    if (isArchived === (gotcha.archivedAt !== null)) return;
    await tx.gotcha.updateMany({ where, data: { archivedAt: isArchived ? ctx.now() : null } });
    if (!isArchived) await archiveSurplus(tx, ctx, gotcha);
    await recordActivity(tx, ctx, {
      action: isArchived ? "gotcha.archived" : "gotcha.restored",
      summary: `${isArchived ? "Archived" : "Restored"} the gotcha "${shorten(gotcha.lesson, 120)}"`,
    });
  });
}

export const archiveGotcha = (ctx: WorkspaceContext, id: string): Promise<void> => shelve(ctx, id, true);

/** At the limit, the least used of the others makes room. */
export const restoreGotcha = (ctx: WorkspaceContext, id: string): Promise<void> => shelve(ctx, id, false);
