import type { ReactNode } from "react";
import { plural } from "@/lib/formats/text";
import type { Overview } from "@/lib/services/workspaces/overview";
import { auditDuties } from "../audit/duties";
import { dispatchDuties } from "../dispatch/duties";
import { findingDuties } from "../harness/candidates/duties";
import { flakyDuties } from "../quarantine/duties";
import { PlainReason } from "../review/plain-reason";
import { planDuties } from "../task-plans/duties";
import { Badge } from "../ui/badge";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Row, Rows } from "../ui/section";
import { Status, type StatusName } from "../ui/status";
import { Aside } from "../ui/text";
import { verificationDuties } from "../verification/duties";

const MOST_TASKS_SHOWN = 5;

export interface Duty {
  title: string;
  detail: ReactNode;
  badge: ReactNode;
  href: string;
  action: string;
}

function dutiesOf(base: string, overview: Overview, problems: number, canDraft: boolean): Duty[] {
  const { proposals, deliveries, dispatches, verifications, audits } = overview;
  const { readyTasks, flaky, findings, testCode, uncheckedPlans } = overview;
  return [
    ...dispatchDuties(base, dispatches),
    ...verificationDuties(base, verifications),
    ...deliveries.map(({ id, number, title, state, objection }) => ({
      title,
      detail: objection ?? `Pull request #${number}`,
      badge:
        objection && state === "open" ? (
          <Badge tone="bad">Not safe to merge</Badge>
        ) : (
          <Status of={state as StatusName} />
        ),
      href: `${base}/deliveries/${id}${state === "open" ? "/pull-request" : ""}`,
      action: state === "open" ? "Go to pull request" : "Preview the event",
    })),
    ...proposals.map(({ number, title, state, stateReason }) => ({
      title,
      detail: stateReason ?? `Proposal #${number}`,
      // One that is being applied is here only for its question.
      badge: <Status of={state === "applying" ? "needs_input" : (state as StatusName)} />,
      href: `${base}/proposals/${number}${state === "applying" ? "/handoff" : ""}`,
      action: state === "applying" ? "Answer" : "Review",
    })),
    ...auditDuties(base, audits),
    ...flakyDuties(base, flaky),
    ...readyTasks.slice(0, MOST_TASKS_SHOWN).map(({ id, title, issue }) => ({
      title: title ?? "Curation task",
      detail: [id, issue].filter(Boolean).join(" · "),
      badge: <Badge>Task ready</Badge>,
      href: canDraft ? `${base}/proposals/new?task=${id}` : `${base}/candidates`,
      action: canDraft ? "Start its pass" : "See candidates",
    })),
    ...(readyTasks.length > MOST_TASKS_SHOWN
      ? [
          {
            title: plural(readyTasks.length - MOST_TASKS_SHOWN, "more curation task"),
            detail: "Each gets a pass of its own.",
            badge: <Badge>Task ready</Badge>,
            href: `${base}/proposals/new`,
            action: "Choose a task",
          },
        ]
      : []),
    ...planDuties(base, canDraft ? uncheckedPlans : []),
    ...findingDuties(base, findings, testCode.unreadFiles),
    ...(problems === 0
      ? []
      : [
          {
            title: `${plural(problems, "problem")} in the repositories`,
            detail: "The scan went on without what it could not read.",
            badge: <Badge tone="warn">To mend</Badge>,
            href: `${base}/problems`,
            action: "See problems",
          },
        ]),
  ];
}

function whyIdle({ candidatesByKind, testCode }: Overview): [title: string, hint: string] {
  const title = "Nothing is waiting for you";
  if (candidatesByKind.length > 0) return [title, "There are candidates, though. Start a pass to review them."];
  if (testCode.isUnfinished) return ["Reading the test code…", "This page fills in by itself."];
  if (testCode.tests === 0) return [title, "Winnow scans again after each push."];
  return [title, "Winnow found nothing in the test code that could safely go, and looks again after each push."];
}

export function ToDo({
  base,
  overview,
  problems,
  canDraft,
}: {
  base: string;
  overview: Overview;
  problems: number;
  canDraft: boolean;
}): ReactNode {
  const duties = dutiesOf(base, overview, problems, canDraft);
  if (duties.length === 0) {
    const [title, hint] = whyIdle(overview);
    return <EmptyState title={title}>{hint}</EmptyState>;
  }
  return (
    <Rows>
      {duties.map(({ title, detail, badge, href, action }) => (
        <Row
          key={href + detail}
          end={
            <>
              {badge}
              <ButtonLink href={href} className="min-w-32">
                {action}
              </ButtonLink>
            </>
          }
        >
          <span className="font-medium">{title}</span>
          <Aside>{typeof detail === "string" ? <PlainReason text={detail} /> : detail}</Aside>
        </Row>
      ))}
    </Rows>
  );
}
