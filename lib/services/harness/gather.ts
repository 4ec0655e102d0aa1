import { fromJson } from "@/lib/adapters/database/client";
import type { Plan, PlanItem } from "@/lib/engines/harness/plan";
import { identityKey } from "@/lib/engines/review/test-change";
import { placeKey, type TestPlace } from "@/lib/formats/test-code/place";
import type { WorkspaceContext } from "../context";
import { matchTests } from "../identity/match-tests";
import { latestProof } from "../proof/latest";
import type { GatheredItem, LoadedProposal, ProposalKind } from "../proposals/kind";
import { rejectorsOf } from "../proposals/rejections";
import { requireTarget, settingsFrom, targetRefIn } from "../proposals/target";
import { reviewByAgent } from "./agent-review";
import { basisOf, type HarnessBasis, requestOf } from "./basis";
import type { HarnessEvidence, TestEvidence } from "./evidence";
import { historyFor, testEvidenceOf } from "./history";
import { identityOfPlace } from "./identity";
import { ask, questionOnReviews, questionOnTargets } from "./questions";
import type { SightedPlan } from "./sight";

type Reviews = Pick<Plan, "reviews" | "risks">;

/** Only a draft asks, or pays for an agent command. When the base moves, that command's reviews stand. */
async function reviewsOf(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  commit: string,
  sighted: SightedPlan,
): Promise<Reviews> {
  const { reviewAgent: agent, goal } = requestOf(proposal);
  const { plan } = sighted;
  const earlier = basisOf(proposal);
  if (earlier) return agent ? earlier : plan;

  const repository = await requireTarget(ctx, proposal);
  const onTargets = await questionOnTargets(proposal, repository, sighted);
  if (onTargets) await ask(ctx, proposal, onTargets);
  const reviewed = agent ? await reviewByAgent(ctx, { repository, commit, agent, plan, goal }) : plan;
  const onReviews = questionOnReviews(proposal, reviewed.question);
  return onReviews ? ask(ctx, proposal, onReviews) : reviewed;
}

const nameOf = (test: TestPlace): string => identityKey(identityOfPlace(test));

/** Whether a finding waits for a decision, or is only suggested. Once drafted, only what replaces such an item does. */
function dueness(proposal: LoadedProposal, findings: PlanItem[]): (finding: PlanItem) => boolean {
  const { selection } = requestOf(proposal);
  const isReady = ({ action }: PlanItem): boolean => action === "delete" || action === "consolidate";
  if (proposal.basis === null) return (finding) => selection?.includes(finding.fingerprint) ?? isReady(finding);

  const known = new Map(proposal.items.map((item) => [item.fingerprint, item]));
  const found = new Set(findings.map(({ fingerprint }) => fingerprint));
  const lost = proposal.items.filter(({ fingerprint, isOptional }) => !isOptional && !found.has(fingerprint));
  const replaced = new Set(lost.flatMap(({ evidence }) => fromJson<HarnessEvidence>(evidence).members.map(nameOf)));
  return (finding) => {
    const item = known.get(finding.fingerprint);
    return item ? !item.isOptional : isReady(finding) && finding.tests.some((test) => replaced.has(nameOf(test)));
  };
}

export const gatherPlan: ProposalKind["gather"] = async (ctx, proposal, fetched) => {
  const { targets, goal } = requestOf(proposal);
  const ref = targetRefIn(fetched, proposal);
  const sighted = await ctx.engines.run("sightPlan", { ref, targets, goal });
  const { reviews, risks } = await reviewsOf(ctx, proposal, ref.commit, sighted);
  const { files, paths, sources, owners, plan } = sighted;
  const { items: findings, behaviours, helpers, problems } = plan;

  // A draft can come before the job that matches the newest results.
  await matchTests(ctx);
  const history = await historyFor(ctx, { repository: proposal.repository, findings, proposalId: proposal.id });
  const evidenceOf = (test: TestPlace): TestEvidence => testEvidenceOf(history, test, sources.get(placeKey(test)));
  const [rejectors, isDue] = [await rejectorsOf(ctx), dueness(proposal, findings)];
  const earlier = new Map(proposal.items.map((item) => [item.fingerprint, fromJson<HarnessEvidence>(item.evidence)]));
  const items = findings.map((finding): GatheredItem & { evidence: HarnessEvidence } => {
    const { fingerprint, action, tests, coveredBy } = finding;
    // Its own reviewer's rejection must not read as an earlier plan's.
    const rejectedBy = (earlier.get(fingerprint) ?? { rejectedBy: rejectors.get(fingerprint) ?? null }).rejectedBy;
    const evidence = {
      finding,
      rejectedBy,
      members: action === "add" ? [] : tests.map(evidenceOf),
      coveredBy: coveredBy && evidenceOf(coveredBy),
      owners: owners.get(tests[0].file) ?? [],
    };
    return { fingerprint, evidence, amendment: {}, isOptional: rejectedBy !== null || !isDue(finding) };
  });

  const run = await latestProof(ctx, {
    repository: await requireTarget(ctx, proposal),
    commit: ref.commit,
    targets: paths,
  });
  const proof = run?.matrix ? await ctx.engines.run("proveFiles", { matrix: run.matrix, files }) : null;
  const { catches } = history;
  const basis: HarnessBasis = {
    files,
    paths,
    behaviours,
    helpers,
    problems,
    reviews,
    risks,
    catches,
    proof,
    smallestSet: null,
  };
  if (proof) {
    const tests = items.flatMap(({ evidence }) => evidence.members);
    const query = { basis, items: findings, tests, earlier: basisOf(proposal)?.smallestSet ?? null };
    basis.smallestSet = await ctx.engines.run("findSmallestSet", query);
  }
  return { items, basis, settings: settingsFrom(ctx, proposal, fetched) };
};
