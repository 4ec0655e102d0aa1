import { z } from "zod";
import type { Delivery } from "@/lib/adapters/database/client";
import { isForLog, type MergeEvent } from "@/lib/formats/merged-event";
import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { lineField } from "../fields";
import { failureOf, previewPullRequest } from "./emission-preview";
import { describePlace, findTaskEvent } from "./event-log";
import { noteMerge, queueEmission } from "./follow";
import { runOperation } from "./run-operation";

export const emitInput = z.object({
  url: lineField("A pull request's URL", 1000),
  dry_run: z.boolean().default(false),
});

export interface Emission {
  /** `pending` is recorded as soon as what `message` names is out of the way. */
  status: "emitted" | "already_emitted" | "pending" | "preview";
  message: string;
  deliveryId: string | null;
  event_type: string;
  task: string | null;
  payload: MergeEvent["payload"];
  departures: string[];
}

/** Fires the post-merge event for a pull request, whether or not Winnow opened it. */
export async function emitEvent(ctx: WorkspaceContext, input: unknown): Promise<Emission> {
  authorize(ctx, "emit");
  const { url, dry_run: isDryRun } = parseInput(emitInput, input);
  const preview = await previewPullRequest(ctx, url);
  const { repository, pull, event, departures } = preview;
  if (!event) {
    const message = `No event was recorded for pull request #${pull.number}. ${failureOf(preview)}`;
    if (!isDryRun)
      await recordActivity(ctx.db, ctx, {
        action: "gate.failed",
        summary: message,
        detail: { checks: preview.checks },
      });
    throw new ServiceError("blocked", message);
  }
  const result = (status: Emission["status"], message: string, delivery: Delivery | null): Emission => ({
    status,
    message,
    deliveryId: delivery?.id ?? null,
    event_type: event.event_type,
    task: event.correlation_id,
    payload: event.payload,
    departures,
  });
  const logged = isForLog(event) ? await findTaskEvent(ctx, event.correlation_id, event) : null;
  const earlierPlace = logged ? describePlace(logged) : preview.delivery?.eventPlace;
  const repeated = `This event is already in ${earlierPlace}. Nothing was written.`;
  if (preview.delivery?.state === "emitted" || (isDryRun && earlierPlace))
    return result("already_emitted", repeated, preview.delivery);
  if (isDryRun) return result("preview", "Every check passes. Nothing was written.", preview.delivery);

  const { id } = await noteMerge(ctx, repository, pull);
  const { operationId, isNew } = await queueEmission(ctx, id);
  if (operationId) await runOperation(ctx, operationId);
  const delivery = await ctx.db.delivery.findUniqueOrThrow({ where: { id } });
  if (delivery.state !== "emitted") {
    const operation = await ctx.db.operation.findUnique({ where: { id: operationId ?? "" } });
    return result("pending", operation?.error ?? "The event is being recorded.", delivery);
  }
  return isNew && !logged
    ? result("emitted", `Recorded ${event.event_type} in ${delivery.eventPlace}.`, delivery)
    : result("already_emitted", `This event is already in ${delivery.eventPlace}. Nothing was written.`, delivery);
}
