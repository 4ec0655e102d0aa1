import type { ResultsRule } from "@/lib/engines/health/cofailure/find";
import { settingsOf } from "../config/layers";
import type { WorkspaceContext } from "../context";
import { getScopeChoices, type ScopeChoices } from "../results/scope-choices";
import { findRepository } from "../workspaces/repositories";
import { type Filters, readableCoFailures, withRulePeriod } from "./find";

/** What every page about co-failures in results says at its top. */
export interface CoFailureSummary {
  choices: ScopeChoices;
  rule: ResultsRule;
  failingRuns: number;
  /** By number, newest first. */
  outages: number[];
  pairs: number;
  tests: number;
  clusters: number;
  testsNotCompared: number;
  hasPlanPairs: boolean;
}

export async function getCoFailureSummary(ctx: WorkspaceContext, filters: Filters): Promise<CoFailureSummary> {
  const found = await readableCoFailures(ctx, filters);
  const choices = await getScopeChoices(ctx, withRulePeriod(ctx, filters));
  return {
    choices: { ...choices, usualDays: settingsOf(ctx.workspace).cofailure_window_days },
    rule: found.rule,
    failingRuns: found.window.length,
    outages: found.outages.map(({ number }) => number).reverse(),
    pairs: found.pairCount,
    tests: found.clusterOf.size,
    clusters: found.clusters.length,
    testsNotCompared: found.testsNotCompared,
    hasPlanPairs: !!(await findRepository(ctx, "orchestration")),
  };
}
