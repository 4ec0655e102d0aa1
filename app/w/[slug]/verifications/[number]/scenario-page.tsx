import type { ReactNode } from "react";
import { MarkBadge } from "@/components/ui/badge";
import { Page } from "@/components/ui/page";
import type { Steering } from "@/components/verification/actions";
import { Judge } from "@/components/verification/judge";
import { RESULT_MARKS } from "@/components/verification/marks";
import { unjudgedOf } from "@/components/verification/notices";
import { cyclePath } from "@/components/verification/paths";
import { ScenarioView } from "@/components/verification/scenario-view";
import type { CycleState } from "@/lib/engines/verification/model";
import { shorten } from "@/lib/formats/text";
import type { WorkspaceContext } from "@/lib/services/context";
import { found } from "@/lib/services/errors";
import { readEvidence } from "@/lib/services/verification/evidence";
import { scenarioRowsOf } from "@/lib/services/verification/scenario-table";

const MOST_FILES_OPENED = 8;

/** `round` is null for the result that stands. */
export async function scenarioPage(
  ctx: WorkspaceContext,
  { base, cycle, actions, state }: Steering & { state: CycleState },
  { id, round }: { id: string; round: number | null },
): Promise<ReactNode> {
  const { number, title, waitingFor } = cycle;
  const row = found(
    scenarioRowsOf(state).find(({ scenario }) => scenario.id === id),
    "That scenario",
  );
  const result = state.results.find((each) => each.scenario.id === id && each.round === round) ?? row.result;
  const paths = result?.evidence.slice(0, MOST_FILES_OPENED).map(({ path }) => path) ?? [];
  const opened = await Promise.all(paths.map(async (path) => ({ path, ...(await readEvidence(ctx, number, path)) })));
  const unjudged = waitingFor === "judgement" ? unjudgedOf(state) : [];
  const next = unjudged.find((other) => other !== id);
  return (
    <Page
      parent={{ label: shorten(title, 60), href: cyclePath(base, number) }}
      title={id}
      badge={<MarkBadge mark={RESULT_MARKS[result?.status ?? "pending"]} />}
    >
      {actions && unjudged.includes(id) && result === row.result && (
        <Judge
          key={id}
          scenario={id}
          judge={actions.judge}
          next={cyclePath(base, number, next ? { scenario: next } : {})}
        />
      )}
      <ScenarioView {...{ base, number, state, result, opened }} scenario={row.scenario} />
    </Page>
  );
}
