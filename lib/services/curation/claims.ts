import type { Claim } from "@/lib/engines/review/claims";
import { identityOfPlanTest } from "@/lib/engines/review/test-change";
import type { ProposalKind } from "../proposals/kind";
import { type CurationEvidence, featureIn, type PlansBasis } from "./basis";

function claimsOf({ finding }: CurationEvidence, basis: PlansBasis): Claim[] {
  const [{ feature, testId }] = finding.tests;
  if (finding.kind === "rename") {
    const text = `rename-request: ${testId} -> ${finding.to}`;
    return [{ kind: "quote", form: "prose", file: featureIn(basis, feature).path, line: finding.line, text }];
  }
  // The reviewer may choose any member of a group as its survivor.
  const survivors = finding.kind === "dedup" || finding.kind === "consolidate" ? finding.tests : [];
  return survivors.map((test) => ({
    ...identityOfPlanTest(test),
    kind: "cover",
    file: featureIn(basis, test.feature).path,
  }));
}

export const claimsOfPass: ProposalKind["claims"] = ({ items, basis }) => ({
  byItem: items.map(({ evidence }) => claimsOf(evidence as CurationEvidence, basis as PlansBasis)),
});
