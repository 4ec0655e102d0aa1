import { evaluate } from "@/lib/engines/curation/evaluate";
import { KIND_LABELS } from "@/lib/engines/curation/labels";
import { outcomeOfPass } from "@/lib/engines/curation/report";
import { identityOfPlanTest, planRefOf, type SuiteChange, type TestChange } from "@/lib/engines/review/test-change";
import type { ReportEntry } from "@/lib/formats/curation-report";
import { readPullRequestBody } from "@/lib/formats/recovered-report";
import type { WorkspaceContext } from "../context";
import type { LoadedProposal } from "../proposals/kind";
import { basisOf, groundOfBasis, itemsOf } from "./basis";

const FATES = { retire_orphan: "retired", dedup: "merged", consolidate: "merged", rename: "renamed" } as const;

function changesOf({ kind, subject, keep, reason }: ReportEntry): TestChange[] {
  if (kind === "relink") return [];
  return [
    {
      test: identityOfPlanTest(subject),
      how: FATES[kind],
      survivor: keep ? identityOfPlanTest(keep) : undefined,
      reason,
    },
  ];
}

export function testChangesOfPass(proposal: LoadedProposal): TestChange[] {
  const basis = basisOf(proposal);
  if (!basis) return [];
  const [ground, items] = [groundOfBasis(basis), itemsOf(proposal)];
  return outcomeOfPass(items, evaluate(items, ground), ground).accepted.flatMap(changesOf);
}

/** For a pass that another tool opened. Its body names a survivor by id alone, so the plans say which feature has it. */
export async function testChangesInBody(
  ctx: WorkspaceContext,
  body: string,
  { left }: SuiteChange,
): Promise<TestChange[]> {
  const { accepted } = readPullRequestBody(body);
  const where = { workspaceId: ctx.workspace.id, testId: { in: accepted.flatMap(({ keepId }) => keepId ?? []) } };
  const survivors = await ctx.db.planTest.findMany({ where, select: { featureId: true, testId: true } });
  return left.map(planRefOf).flatMap((subject) => {
    const claim = accepted.find(({ kind, testIds }) => kind !== "relink" && testIds.includes(subject.testId));
    if (!claim) return [];
    const { kind, keepId } = claim;
    const homes = survivors.flatMap(({ featureId, testId }) =>
      testId === keepId && kind !== "rename" ? featureId : [],
    );
    const feature = homes.includes(subject.feature) ? subject.feature : (homes[0] ?? subject.feature);
    return changesOf({ kind, subject, keep: keepId ? { feature, testId: keepId } : null, reason: KIND_LABELS[kind] });
  });
}
