import { changedPaths } from "@/lib/adapters/git/history";
import { type Step, stepsOf } from "@/lib/engines/curation/amendment";
import { testChangesOf } from "@/lib/engines/curation/merged-change";
import { openRegression } from "@/lib/engines/curation/refusals/open-regression";
import type { Attempt } from "@/lib/engines/curation/refusals/rule";
import { unreadableLog } from "@/lib/engines/curation/refusals/unreadable-log";
import { isSameTest } from "@/lib/formats/ids";
import { featureOfPlanPath, logPath } from "@/lib/formats/paths";
import type { WorkspaceContext } from "../context";
import type { CommitRange, ProposalKind } from "../proposals/kind";
import type { FetchedSources } from "../scan/fetch-sources";
import { basisOf, groundOfBasis, itemsOf, type PlansBasis } from "./basis";
import { readChangedPlans } from "./changed-plans";

const NO_LOG = { openRegressions: [], firstUnreadableLine: null, regressionEvents: 0 };

/** Checks today's logs for every test that the branch removes. People edit branches, so the approval is no guide to which those are. */
export async function objectionsToPlanChange(
  ctx: WorkspaceContext,
  basis: PlansBasis,
  { commits }: FetchedSources,
  change: CommitRange,
  consolidations: Step[] = [],
): Promise<string[]> {
  const paths = await changedPaths(change.gitDir, change.from, change.to);
  const plans = await readChangedPlans(change, paths.filter(featureOfPlanPath));
  if (typeof plans === "string") return [plans];

  const steps = testChangesOf(plans).removed.map(
    (subject): Step =>
      consolidations.find((step) => isSameTest(step.subject, subject)) ?? { kind: "retire_orphan", subject },
  );

  const features = [...Object.keys(basis.features), ...plans.map(({ feature }) => feature)];
  const { logs, protections } = await ctx.engines.run("readProtections", { commits, features });
  const today: Omit<Attempt, "step"> = {
    ground: {
      ...groundOfBasis(basis),
      logs,
      protectionOf: (id) => protections.get(id) ?? { ...NO_LOG, file: logPath(id) },
    },
    suite: { changes: new Map(), survivors: new Set() },
    changes: new Map(),
  };
  return steps.flatMap((step) => {
    const refusal = openRegression({ ...today, step }) ?? unreadableLog({ ...today, step });
    return refusal ? `${step.subject.testId} on ${step.subject.feature}: ${refusal.reason}` : [];
  });
}

export const objectionsToPass: ProposalKind["objections"] = async (ctx, proposal, sources, change) => {
  const basis = basisOf(proposal);
  // A consolidation guards its survivor too, which only the approved step knows.
  const consolidations = itemsOf(proposal)
    .flatMap(({ finding, amendment, decision }) => (decision === "accepted" ? stepsOf(finding, amendment) : []))
    .filter(({ kind }) => kind === "consolidate");
  return basis ? objectionsToPlanChange(ctx, basis, sources, change, consolidations) : [];
};
