import { toJson } from "@/lib/adapters/database/client";
import { isForLog } from "@/lib/formats/merged-event";
import { recordActivity } from "../activity/record";
import { failureOf, inspectPullRequest } from "./emission-preview";
import { describePlace, logTaskEvent } from "./event-log";
import { settleProposal } from "./follow";
import { readMergedTests, recordMergedTests } from "./merged-tests";
import { LIVE, NeedsInput, Pending, type Step } from "./operation";

const ACTIVITY_ONLY = "Winnow's activity";

export function emissionSteps(deliveryId: string): Step[] {
  const step: Step = {
    name: "emit",
    label: "Record the event",
    async run(ctx) {
      const { url, state, proposalId } = await ctx.db.delivery.findUniqueOrThrow({ where: { id: deliveryId } });
      if (state === "emitted") return;
      const handOver = proposalId && (await ctx.db.operation.findFirst({ where: { proposalId, ...LIVE } }));
      if (handOver) throw new Pending(handOver.error ?? "The event follows once the task has been handed over.");

      const preview = await inspectPullRequest(ctx, url);
      const { event, departures, pull } = preview;
      if (!event) throw new NeedsInput(`No event was recorded. ${failureOf(preview)}`, { isQuiet: true });

      const mergedTests = await readMergedTests(ctx, preview);
      const place = isForLog(event) ? await logTaskEvent(ctx, event.correlation_id, event) : null;
      const eventPlace = place ? describePlace(place) : ACTIVITY_ONLY;
      await ctx.db.$transaction(async (tx) => {
        const data = {
          state: "emitted",
          event: toJson(event),
          eventPlace,
          mergeCommit: pull.mergeCommit,
          objection: null,
          updatedAt: ctx.now(),
        };
        const delivery = await tx.delivery.update({ where: { id: deliveryId }, data, include: { proposal: true } });
        const { proposal } = delivery;
        await recordMergedTests(tx, ctx, delivery, mergedTests);
        if (proposal) await settleProposal(tx, ctx, proposal);
        await recordActivity(tx, ctx, {
          action: `event.${event.event_type}`,
          summary: `Recorded ${event.event_type} for pull request #${pull.number} in ${eventPlace}`,
          proposalNumber: proposal?.number,
          detail: { event, departures },
          onceKey: `${deliveryId} emitted`,
        });
      });
    },
  };
  return [step];
}
