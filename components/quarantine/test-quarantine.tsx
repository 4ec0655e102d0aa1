import type { ReactNode } from "react";
import { ownerDueAt, returnObstacle } from "@/lib/engines/health/quarantine";
import { denial } from "@/lib/engines/review/permissions";
import type { WorkspaceContext } from "@/lib/services/context";
import { findQuarantineOf, type QuarantineView } from "@/lib/services/quarantine/view";
import type { ResultTestView } from "@/lib/services/results/view-test";
import { RunLinks } from "../health/run-parts";
import { ActionButton } from "../ui/action-button";
import { Facts, Section } from "../ui/section";
import { Status } from "../ui/status";
import { Day, Time } from "../ui/time";
import type { QuarantineActions } from "./actions";
import { LiftButton } from "./lift-button";
import { BugLink, CleanRunCount, describeVariants, RemovalLink } from "./parts";
import { TermsButton } from "./terms-button";

const byAndWhen = (name: string | null, time: Date): ReactNode => (
  <>
    <Time of={time} />, by {name}
  </>
);

function QuarantineFacts({ base, quarantine }: { base: string; quarantine: QuarantineView }): ReactNode {
  const { state, lapse, startedAt, endedAt, cleanRuns, proposalNumber, proposalError, bugUrl, bugError } = quarantine;
  const failure = (error: string | null): string | null =>
    error && !endedAt ? `Not made yet, and Winnow will try again: ${error}` : null;
  const nobody = endedAt ? null : (
    <>
      Nobody yet, due <Time of={ownerDueAt(startedAt)} />
    </>
  );
  return (
    <Facts
      of={{
        State: (
          <span className="flex flex-wrap gap-1.5">
            <Status of={state} /> {lapse && lapse !== state && <Status of={lapse} />}
          </span>
        ),
        Reason: <span className="whitespace-pre-wrap">{quarantine.reason}</span>,
        Owner: quarantine.ownerName ?? nobody,
        Started: byAndWhen(quarantine.startedBy, startedAt),
        "Fix by": endedAt ? null : <Day of={quarantine.fixBy} />,
        Ended: endedAt && byAndWhen(quarantine.endedBy, endedAt),
        "Why lifted": quarantine.liftReason && <span className="whitespace-pre-wrap">{quarantine.liftReason}</span>,
        "Clean runs":
          endedAt && cleanRuns.length === 0 ? null : (
            <span className="flex flex-wrap gap-x-3">
              <CleanRunCount runs={cleanRuns} /> <RunLinks base={base} runs={cleanRuns} />
            </span>
          ),
        Removal: proposalNumber ? <RemovalLink base={base} quarantine={quarantine} /> : failure(proposalError),
        Bug: bugUrl ? <BugLink quarantine={quarantine} /> : failure(bugError),
      }}
    />
  );
}

interface TestQuarantineProps {
  ctx: WorkspaceContext;
  base: string;
  test: ResultTestView;
  actions: QuarantineActions;
}

/** The test's open quarantine, or else its last one and the way to start another. */
export async function TestQuarantine({ ctx, base, test, actions }: TestQuarantineProps): Promise<ReactNode> {
  const quarantine = await findQuarantineOf(ctx, test.id);
  const denied = denial(ctx.grant, "review");
  if (!quarantine && denied) return null;
  const open = quarantine?.endedAt ? null : quarantine;
  return (
    <Section
      title="Quarantine"
      lead={
        open
          ? `It still runs, but its failures do not fail the build. ${describeVariants(test.variants.length)}`
          : "It is not in quarantine, so its failures fail the build."
      }
      action={
        !denied && (
          <TermsButton actions={actions} test={test.id} quarantine={open?.id}>
            {!open ? "Quarantine…" : open.ownerId ? "Change owner or date…" : "Name an owner…"}
          </TermsButton>
        )
      }
    >
      {quarantine && (
        <div className="space-y-3 rounded-lg border p-3">
          <QuarantineFacts base={base} quarantine={quarantine} />
          {open && (
            <div className="flex flex-wrap items-start justify-between gap-2">
              <ActionButton
                variant="primary"
                action={actions.returnTest.bind(null, open.id)}
                blockedBy={denied ?? returnObstacle(open)}
              >
                Return it
              </ActionButton>
              {!denied && returnObstacle(open) && <LiftButton action={actions.lift.bind(null, open.id)} />}
            </div>
          )}
        </div>
      )}
    </Section>
  );
}
