import { claimsOfItem } from "@/lib/engines/harness/claims";
import { plural } from "@/lib/formats/text";
import { changesATest } from "../delivery/merge-checks";
import { appliedOf } from "../proposals/applied";
import type { ProposalKind } from "../proposals/kind";
import { checkAmendment } from "./amend";
import { agentOf } from "./apply/change";
import { applySteps } from "./apply/steps";
import { assessPlan } from "./assess";
import type { HarnessEvidence } from "./evidence";
import { gatherPlan } from "./gather";
import { describePlan } from "./handoff/build";
import { approvedItems } from "./items";
import { objectionsToPlan } from "./objections";
import { overviewOf } from "./overview";
import { awaitedProof, proveStep } from "./prove";
import { removalsOfPlan, testChangesOf, writtenTestsOf } from "./test-changes";

export const harnessKind: ProposalKind = {
  label: "Harness plan",
  alsoReads: () => [],
  canStack: true,
  isIndivisible: (proposal) => approvedItems(proposal).some(agentOf),
  gather: gatherPlan,
  claims: ({ items }) => ({ byItem: items.map(({ evidence }) => claimsOfItem((evidence as HarnessEvidence).finding)) }),
  assess: assessPlan,
  overview: overviewOf,
  awaited: awaitedProof,
  checkAmendment,
  steps: (phase, proposal) => (phase === "start" ? [proveStep(proposal)] : []),
  applySteps,
  branch: ({ id }) => `winnow/harness/${id}`,
  // An applied change may be only the fix of a bug that validation exposed.
  checkEffect: (proposal, affected) => changesATest(affected.length > 0 || appliedOf(proposal) !== null),
  whyEmpty: "There is no safe change to make",
  title(proposal) {
    const { length } = approvedItems(proposal);
    return length > 0 ? `Tighten the test suite: ${plural(length, "change")}` : "Mend a bug that the tests expose";
  },
  describe: describePlan,
  objections: objectionsToPlan,
  removals: removalsOfPlan,
  testChanges: testChangesOf,
  writtenTests: writtenTestsOf,
};
