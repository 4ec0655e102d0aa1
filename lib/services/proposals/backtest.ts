import { type Backtest, backtest } from "@/lib/engines/health/backtest";
import type { History } from "@/lib/engines/health/history";
import type { WorkspaceContext } from "../context";
import { loadHistory } from "../results/history";
import { ALL, ANY_BRANCH } from "../results/scope";
import type { LoadedProposal, ProposalKind } from "./kind";

/** All that is kept, on every branch: most catches happen before a change reaches the default one. */
export const historyToReplay = (ctx: WorkspaceContext): Promise<History> =>
  loadHistory(ctx, { branch: ANY_BRANCH, days: ALL, until: null });

/** Null while the accepted items remove no test. Call it outside any transaction. */
export async function backtestOf(
  ctx: WorkspaceContext,
  kind: Pick<ProposalKind, "removals">,
  proposal: LoadedProposal,
): Promise<Backtest | null> {
  if (!kind.removals) return null;
  // Even with nothing accepted yet, so that opening the screen pays for reading the history and no decision does.
  const history = await historyToReplay(ctx);
  const result = backtest(history, kind.removals(proposal, history.tests));
  return result.removed > 0 ? result : null;
}
