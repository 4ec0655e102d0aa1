import { toJson } from "@/lib/adapters/database/client";
import { recordActivity } from "../activity/record";
import { moveProposal } from "../proposals/store";
import { failureOf, inspectPullRequest } from "./emission-preview";
import { logTaskEvent } from "./event-log";
import { LIVE, NeedsInput, Pending, type Step } from "./operation";

export const ACTIVITY_ONLY = "Winnow's activity";

export function emissionSteps(deliveryId: string): Step[] {
  const step: Step = {
    name: "emit",
    label: "Record regression_suite_curated",
    async run(ctx) {
      const { url, state, proposalId } = await ctx.db.delivery.findUniqueOrThrow({ where: { id: deliveryId } });
      if (state === "emitted") return;
      const handOver = proposalId && (await ctx.db.operation.findFirst({ where: { proposalId, ...LIVE } }));
      if (handOver) throw new Pending(handOver.error ?? "The event follows once the task has been handed over.");

      const preview = await inspectPullRequest(ctx, url);
      const { task, payload, departures, pull } = preview;
      if (!payload) throw new NeedsInput(`No event was recorded. ${failureOf(preview)}`, { isQuiet: true });

      const content = { event_type: "regression_suite_curated", payload } as const;
      const place = task ? await logTaskEvent(ctx, task, content) : null;
      const eventPlace = place ? `${place.file}, line ${place.line}` : ACTIVITY_ONLY;
      await ctx.db.$transaction(async (tx) => {
        const event = toJson({ correlation_id: task, ...content });
        const data = {
          state: "emitted",
          event,
          eventPlace,
          mergeCommit: pull.mergeCommit,
          objection: null,
          updatedAt: ctx.now(),
        };
        const { proposal } = await tx.delivery.update({ where: { id: deliveryId }, data, include: { proposal: true } });
        if (proposal) await moveProposal(tx, proposal, "emitted");
        await recordActivity(tx, ctx, {
          action: "event.regression_suite_curated",
          summary: `Recorded regression_suite_curated for pull request #${pull.number} in ${eventPlace}`,
          proposalNumber: proposal?.number,
          detail: { event, departures },
          onceKey: `${deliveryId} emitted`,
        });
      });
    },
  };
  return [step];
}
