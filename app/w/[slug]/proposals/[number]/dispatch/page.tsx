import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { workspacePage } from "@/app/_server/pages";
import { Forecast, StartDispatch } from "@/components/dispatch/forecast";
import { LiveDispatch } from "@/components/dispatch/live";
import { DISPATCH_MARKS } from "@/components/dispatch/marks";
import { gotchasPath, tracePath } from "@/components/dispatch/paths";
import { DispatchQuestion } from "@/components/dispatch/question";
import { DispatchResult } from "@/components/dispatch/result";
import { ActionButton } from "@/components/ui/action-button";
import { MarkBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { denial } from "@/lib/engines/review/permissions";
import { SETTLED_STATES } from "@/lib/engines/review/proposal";
import { forecastDispatch } from "@/lib/services/dispatch/forecast";
import { openTask } from "@/lib/services/dispatch/open-task";
import { getTraceHeading } from "@/lib/services/dispatch/tables";
import { viewDispatch } from "@/lib/services/dispatch/view";
import { cancelDispatchAction, continueDispatchAction, startDispatchAction } from "./actions";

export const metadata: Metadata = { title: "Dispatch" };

const CANCELLING = {
  title: "Cancel this dispatch?",
  consequence: "Whatever is running is ended. Finished tasks stay on the branch, and a new start goes on from them.",
};

export default workspacePage<{ number: string }>(async ({ ctx, slug, base, params, query }) => {
  const { number, title, kind, state } = await getTraceHeading(ctx, params.number);
  const parent = { label: `Proposal #${number}`, href: `${base}/proposals/${number}` };
  const view = await viewDispatch(ctx, number);
  const canStart = kind === "task_plan" && SETTLED_STATES.includes(state) && (!view || view.status === "cancelled");
  const forecast = canStart ? await forecastDispatch(ctx, number) : null;
  const denied = denial(ctx.grant, "draft");
  const start = forecast && (
    <StartDispatch {...{ forecast, denied }} isAgain={!!view} start={startDispatchAction.bind(null, slug, number)} />
  );
  const gotchas = <ButtonLink href={gotchasPath(base)}>Gotchas</ButtonLink>;

  if (!view) {
    if (!forecast) redirect(parent.href);
    return (
      <Page isNarrow title="Dispatch" parent={parent} lead={title} actions={gotchas}>
        <Forecast base={base} forecast={forecast}>
          {start}
        </Forecast>
      </Page>
    );
  }
  const { status, asking } = view;
  const hasEnded = status === "finished" || status === "cancelled";
  return (
    <Page
      title="Dispatch"
      parent={parent}
      lead={title}
      badge={<MarkBadge mark={DISPATCH_MARKS[status]} />}
      actions={
        <>
          {gotchas}
          <ButtonLink href={tracePath(base, number)}>Trace</ButtonLink>
          {!hasEnded && !denied && (
            <ActionButton action={cancelDispatchAction.bind(null, slug, number)} confirm={CANCELLING}>
              Cancel dispatch
            </ActionButton>
          )}
        </>
      }
    >
      {asking ? (
        <DispatchQuestion
          key={asking.number}
          asking={asking}
          denial={denial(ctx.grant, "review")}
          answer={continueDispatchAction.bind(null, slug, number)}
        />
      ) : (
        <DispatchResult base={base} view={view}>
          {start}
        </DispatchResult>
      )}
      <LiveDispatch {...{ base, number, view }} open={await openTask(ctx, number, view, query.filters.task)} />
    </Page>
  );
});
