import type { ReactNode } from "react";
import { MOST_FIXES, pendingFix, resultsOf } from "@/lib/engines/verification/loop";
import type { CycleState } from "@/lib/engines/verification/model";
import { plural } from "@/lib/formats/text";
import { scenarioRowsOf } from "@/lib/services/verification/scenario-table";
import { ActionButton } from "../ui/action-button";
import { ButtonLink } from "../ui/button";
import { Callout } from "../ui/callout";
import { InlineCode } from "../ui/inline-code";
import { Link } from "../ui/link";
import { Facts } from "../ui/section";
import { Code } from "../ui/text";
import { UnderWay } from "../ui/under-way";
import type { Steering } from "./actions";
import { diagnosisFacts } from "./fixes";
import { VERDICT_MARKS } from "./marks";
import { cyclePath } from "./paths";

type Begun = Steering & { state: CycleState };

const CANCELLING = {
  title: "Cancel this verification?",
  consequence: "It ends with no verdict, and cannot be continued. Its results and evidence so far stay.",
};

const GIVING_UP = {
  title: "End it without a fix?",
  consequence: "What fails then stands against the change, and this cycle cannot be continued.",
};

export const unjudgedOf = (state: CycleState): string[] =>
  scenarioRowsOf(state).flatMap(({ scenario, status }) => (status === "unjudged" ? scenario.id : []));

function Cancel({ actions }: Steering): ReactNode {
  return (
    actions && (
      <ActionButton action={actions.cancel} confirm={CANCELLING}>
        Cancel the cycle
      </ActionButton>
    )
  );
}

function WaitingForFix({ state, ...steering }: Begun): ReactNode {
  const { base, cycle, actions } = steering;
  const diagnosis = pendingFix(state)?.diagnosis;
  const last = state.fixes.find(({ round }) => round === state.round - 1);
  return (
    <Callout tone="warn" role="status" title={`It waits for fix ${state.round} of at most ${MOST_FIXES}`}>
      {last?.outcome === "reverted" && (
        <p>
          <span className="font-medium">Fix {last.round} was reverted.</span> <InlineCode text={last.reason ?? ""} />
        </p>
      )}
      <p>
        Push a commit to <Code>{cycle.cycleBranch}</Code>, and the baseline and every scenario run again.
      </p>
      {diagnosis && <Facts of={diagnosisFacts({ base, number: cycle.number, state }, diagnosis)} />}
      {actions && (
        <div className="flex flex-wrap gap-2 py-1">
          <ActionButton reportsInDialog variant="primary" action={actions.declareFix}>
            I have pushed the fix
          </ActionButton>
          <ActionButton confirm={GIVING_UP} action={actions.endWithoutFix}>
            Request changes instead
          </ActionButton>
          <Cancel {...steering} />
        </div>
      )}
    </Callout>
  );
}

function WaitingForJudgement({ state, ...steering }: Begun): ReactNode {
  const unjudged = unjudgedOf(state);
  const first = cyclePath(steering.base, steering.cycle.number, { scenario: unjudged[0] ?? "" });
  return (
    <Callout tone="warn" role="status" title={`It waits for a judgement of ${plural(unjudged.length, "scenario")}`}>
      <p>What is expected is prose, so a reviewer decides from the evidence.</p>
      <div className="flex flex-wrap gap-2 py-1">
        <ButtonLink variant="primary" href={first}>
          See the evidence
        </ButtonLink>
        <Cancel {...steering} />
      </div>
    </Callout>
  );
}

function Ending({ base, cycle: { number, verdict, cycleBranch }, state }: Begun): ReactNode {
  const { exit, fixes } = state;
  if (!exit) return null;
  const atFirst = resultsOf(state, 0).filter(({ status }) => status === "failed").length;
  const [label, tone] = verdict ? VERDICT_MARKS[verdict] : (["No verdict", "neutral"] as const);
  const title = (
    <>
      {label} {verdict && <span className="ml-1 font-mono font-normal text-xs">{verdict}</span>}
    </>
  );
  return (
    <section aria-label="Verdict">
      <Callout tone={tone} role="status" title={title}>
        <p>
          <InlineCode text={exit.message} />
        </p>
        {fixes.some(({ outcome }) => outcome === "kept") && (
          <p>
            <Link className="link" href={cyclePath(base, number, { round: "0" })}>
              {plural(atFirst, "scenario")} failed at first
            </Link>
            . The verdict counts on fixes that are only on <Code>{cycleBranch}</Code>. Merge that branch to have them.
          </p>
        )}
      </Callout>
    </section>
  );
}

/** What is happening, what the cycle waits for, or how it ended. */
export function CycleNotice({ approvalDenial, ...steering }: Steering & { approvalDenial: string | null }): ReactNode {
  const { cycle, actions } = steering;
  const { status, state, progress, error, head, waitingFor } = cycle;
  if (status === "queued" || status === "running")
    return (
      <UnderWay progress={progress}>
        <Cancel {...steering} />
      </UnderWay>
    );
  if (status === "needs_approval")
    return (
      <Callout tone="warn" role="status" title="It needs an admin's approval">
        <p>No branch has this commit, so a fork may have sent it. Read it before it runs on the server.</p>
        {actions && (
          <div className="flex flex-wrap gap-2 py-1">
            <ActionButton action={actions.approve.bind(null, head)} blockedBy={approvalDenial}>
              Approve this run
            </ActionButton>
            <Cancel {...steering} />
          </div>
        )}
      </Callout>
    );
  if (status === "failed")
    return (
      <Callout tone="bad" role="status" title="Winnow could not go on, so there is no verdict">
        {error}
      </Callout>
    );
  if (!state) return <Callout role="status">It was cancelled before it began.</Callout>;
  if (status !== "waiting") return <Ending {...steering} state={state} />;
  return waitingFor === "fix" ? (
    <WaitingForFix {...steering} state={state} />
  ) : (
    <WaitingForJudgement {...steering} state={state} />
  );
}
