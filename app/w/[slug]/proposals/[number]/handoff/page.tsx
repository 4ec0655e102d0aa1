import { Download } from "lucide-react";
import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { DiffView } from "@/components/diff/diff-view";
import { tracePath } from "@/components/dispatch/paths";
import { ProgressFigures } from "@/components/dispatch/progress-figures";
import { WaveList } from "@/components/dispatch/wave-list";
import { RunProgress } from "@/components/harness/handoff/progress";
import { Question } from "@/components/harness/handoff/question";
import { HandoffPart } from "@/components/harness/handoff/sections";
import { handoffPath, STATUS_TONES, StatusBadge } from "@/components/harness/handoff/status";
import { DeliveryLinks } from "@/components/review/delivery-links";
import { ActionButton } from "@/components/ui/action-button";
import { Advice } from "@/components/ui/advice";
import { ButtonLink, buttonClass } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Page } from "@/components/ui/page";
import { Facts, Section } from "@/components/ui/section";
import { Code } from "@/components/ui/text";
import { STATUS_LABELS } from "@/lib/engines/harness/apply/run";
import { getHandoff } from "@/lib/services/harness/handoff/view";
import { answerRunAction, cancelRunAction } from "./actions";

export const metadata: Metadata = { title: "Handoff" };

const STOPPING = {
  title: "Stop applying this plan?",
  consequence: "Whatever is running is ended, and the plan is declined. Its items can go into a later plan.",
};

export default workspacePage<{ number: string }>(async ({ ctx, slug, base, params, query }) => {
  const view = await getHandoff(ctx, params.number, { log: query.filters.log, file: query.filters.file });
  const { number, handoff, status, step, asking, diffs, denial } = view;
  const [review, path] = [`${base}/proposals/${number}`, handoffPath(base, number)];
  return (
    <Page
      isNarrow
      title="Handoff"
      parent={{ label: `Proposal #${number}`, href: review }}
      badge={<StatusBadge status={status} />}
      lead={handoff.title}
      actions={
        <>
          {view.canStop && !denial && (
            <ActionButton action={cancelRunAction.bind(null, slug, number)} confirm={STOPPING}>
              Stop
            </ActionButton>
          )}
          {view.hasTrace && <ButtonLink href={tracePath(base, number)}>Trace</ButtonLink>}
          {diffs.length > 0 && view.deliveries.length === 0 && (
            <a className={buttonClass()} href={`${review}/patch`} download>
              <Download aria-hidden /> Patch
            </a>
          )}
          <a className={buttonClass()} href={`${path}/export`} download>
            <Download aria-hidden /> Markdown
          </a>
        </>
      }
    >
      <Callout
        tone={status ? STATUS_TONES[status] : "neutral"}
        role="status"
        title={
          status && (
            <>
              {STATUS_LABELS[status]}{" "}
              <span className="ml-1 font-normal">
                <Code>{status}</Code>
              </span>
            </>
          )
        }
      >
        <p className="whitespace-pre-line">
          <Advice text={handoff.outcome} />
        </p>
      </Callout>
      {view.deliveryError && (
        <Callout tone="bad" title="Its delivery failed, and can be retried from the review">
          <Advice text={view.deliveryError} />
        </Callout>
      )}
      {step && <RunProgress step={step} isBlocked={!!asking} />}
      {asking && (
        <Question
          key={asking.number}
          {...{ asking, diffs, denial }}
          answer={answerRunAction.bind(null, slug, number)}
        />
      )}
      {view.waves && (
        <Section title="Waves">
          <ProgressFigures {...view.waves} />
          <WaveList {...view.waves} />
        </Section>
      )}
      {status === "COMPLETE_BLOCKED" && !asking && (
        <ButtonLink variant="primary" href={review}>
          Answer in the review
        </ButtonLink>
      )}
      {view.deliveries.length > 0 && (
        <div className="sm:max-w-xs">
          <DeliveryLinks base={base} deliveries={view.deliveries} />
        </div>
      )}
      <Facts of={Object.fromEntries(handoff.facts)} />
      {handoff.sections.map((section) => (
        <HandoffPart key={section.title} section={section} path={path} opened={view.opened} />
      ))}
      {diffs.length > 0 && asking?.question.kind !== "second_approval" && (
        <Section title={status === "CHANGED_PASS" ? "The validated change" : "The change that was tried"}>
          <DiffView diffs={diffs} />
        </Section>
      )}
    </Page>
  );
});
