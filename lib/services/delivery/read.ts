import { fromJson, type Prisma } from "@/lib/adapters/database/client";
import { denial } from "@/lib/engines/review/permissions";
import type { MergeEvent } from "@/lib/formats/merged-event";
import { authorize, type WorkspaceContext } from "../context";
import { found, isServiceError } from "../errors";
import { asKey } from "../fields";
import { ordering, paged, searching, type TablePage, type TableQuery } from "../table";
import { previewPullRequest } from "./emission-preview";
import type { MergeInspection } from "./merge-checks";
import { type OperationView, viewOperation } from "./view-operation";

export type DeliveryState = "open" | "closed" | "merged" | "emitted" | "no_event";

export interface DeliveryRow {
  id: string;
  number: number;
  title: string;
  url: string;
  branch: string;
  state: DeliveryState;
  objection: string | null;
  eventPlace: string | null;
  proposalNumber: number | null;
  updatedAt: Date;
}

const include = { proposal: { select: { number: true } } };

function toRow(delivery: Prisma.DeliveryGetPayload<{ include: typeof include }>): DeliveryRow {
  const { id, number, title, url, branch, objection, eventPlace, updatedAt, proposal } = delivery;
  return {
    id,
    number,
    title,
    url,
    branch,
    state: delivery.state as DeliveryState,
    objection,
    eventPlace,
    proposalNumber: proposal?.number ?? null,
    updatedAt,
  };
}

export async function listDeliveries(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<DeliveryRow>> {
  authorize(ctx, "read");
  const where: Prisma.DeliveryWhereInput = {
    workspaceId: ctx.workspace.id,
    state: query.filters.state,
    AND: searching(query, ["title", "branch"]),
  };
  const orderBy = ordering<Prisma.DeliveryOrderByWithRelationInput>(
    query,
    { title: "number", state: "state", branch: "branch", updatedAt: "updatedAt" },
    [{ id: "desc" }],
  );
  return paged(query, ctx.db.delivery.count({ where }), async (range) =>
    (await ctx.db.delivery.findMany({ where, orderBy, include, ...range })).map(toRow),
  );
}

export interface DeliveryView extends DeliveryRow {
  mergeCommit: string | null;
  /** The event as it was recorded. */
  event: MergeEvent | null;
  /** For a merged pull request: the checks and the event, or why they could not be worked out. */
  preview: Omit<MergeInspection, "landed"> | { error: string } | null;
  operation: OperationView | null;
  denial: string | null;
}

async function previewOf(ctx: WorkspaceContext, url: string): Promise<DeliveryView["preview"]> {
  try {
    const { checks, event, departures } = await previewPullRequest(ctx, url);
    return { checks, event, departures };
  } catch (error) {
    if (isServiceError(error)) return { error: error.message };
    throw error;
  }
}

export async function getDelivery(ctx: WorkspaceContext, id: string): Promise<DeliveryView> {
  authorize(ctx, "read");
  const delivery = found(
    await ctx.db.delivery.findFirst({ where: { id: asKey(id), workspaceId: ctx.workspace.id }, include }),
    "That delivery",
  );
  const operation = await ctx.db.operation.findFirst({ where: { deliveryId: delivery.id }, orderBy: { id: "desc" } });
  return {
    ...toRow(delivery),
    mergeCommit: delivery.mergeCommit,
    event: fromJson(delivery.event),
    preview: delivery.mergeCommit ? await previewOf(ctx, delivery.url) : null,
    operation: operation && viewOperation(operation, null),
    denial: denial(ctx.grant, "emit"),
  };
}
