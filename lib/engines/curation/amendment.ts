import { isSameTest, isTestId, type TestRef } from "@/lib/formats/ids";
import type { CandidateKind, Finding, SuiteTest } from "./finding";
import { relinkedCovers } from "./relinks";

/** How a reviewer changed what a finding proposes. Whatever is absent stays as Winnow would have it. */
export interface Amendment {
  action?: CandidateKind;
  survivor?: TestRef;
  /** Members of a group that stay as they are. */
  leaveOut?: TestRef[];
  covers?: string;
  expected?: string;
  newId?: string;
}

/** One test's fate. Refusals are checked a step at a time, so the rest of a group can go on without a member. */
export type Step = { subject: SuiteTest } & (
  | { kind: "retire_orphan" }
  | { kind: "relink"; covers: string }
  | { kind: "rename"; newId: string }
  | { kind: "dedup" | "consolidate"; survivor: SuiteTest; covers?: string; expected?: string }
);

export const ACTIONS_FOR: Record<CandidateKind, CandidateKind[]> = {
  retire_orphan: ["retire_orphan", "relink"],
  relink: ["relink", "retire_orphan"],
  dedup: ["dedup", "consolidate"],
  // Tests that merely fail together check different things, so neither expectation may be dropped.
  consolidate: ["consolidate"],
  rename: ["rename"],
};

/** Why an amendment does not fit its finding. Whether its result is safe is for the refusals to say. */
export function amendmentFault(finding: Finding, amendment: Amendment): string | null {
  const { action = finding.kind, survivor = finding.tests[0], leaveOut = [], covers, newId } = amendment;
  if (!ACTIONS_FOR[finding.kind].includes(action)) return `This candidate cannot be turned into "${action}".`;
  const stranger = [survivor, ...leaveOut].find((ref) => !finding.tests.some((test) => isSameTest(test, ref)));
  if (stranger) return `${stranger.testId} on ${stranger.feature} is not one of this candidate's tests.`;
  if (leaveOut.some((ref) => isSameTest(ref, survivor))) return "The survivor cannot also be left out.";
  if (stepsOf(finding, amendment).length === 0) return "That leaves nothing to merge. Reject the candidate instead.";
  if (action === "relink" && finding.kind !== "relink" && covers === undefined) return "Say what the test covers now.";
  if (action === "relink" && covers === finding.tests[0].entry.covers)
    return "A relink must change what the test covers.";
  if (newId !== undefined && !isTestId(newId)) return "A test id has only lower-case letters, digits and hyphens.";
  return null;
}

export function stepsOf(finding: Finding, amendment: Amendment): Step[] {
  const [subject] = finding.tests;
  const { action = finding.kind, leaveOut = [], covers, expected } = amendment;
  switch (action) {
    case "retire_orphan":
      return [{ kind: action, subject }];
    case "relink":
      return [
        { kind: action, subject, covers: covers ?? relinkedCovers(subject, "moves" in finding ? finding.moves : []) },
      ];
    case "rename":
      return [{ kind: action, subject, newId: amendment.newId ?? ("to" in finding ? finding.to : subject.testId) }];
    default: {
      const survivor = finding.tests.find((test) => isSameTest(test, amendment.survivor ?? subject)) ?? subject;
      return finding.tests
        .filter((test) => test !== survivor && !leaveOut.some((ref) => isSameTest(ref, test)))
        .map((member) => ({ kind: action, subject: member, survivor, covers, expected }));
    }
  }
}

/** The test that stands in the subject's place afterwards. */
export function keptBy(step: Step): TestRef | null {
  const { feature, testId } = "survivor" in step ? step.survivor : step.subject;
  if (step.kind === "retire_orphan") return null;
  return { feature, testId: step.kind === "rename" ? step.newId : testId };
}
