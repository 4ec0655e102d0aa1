import { fromJson, type ProposalItem } from "@/lib/adapters/database/client";
import { memoize, uniqueBy } from "@/lib/engines/collections";
import { type DecidedItem, evaluatePlan, type PlanEvaluation, type PlanGround } from "@/lib/engines/harness/evaluate";
import type { Action, PlanItem } from "@/lib/engines/harness/plan";
import { classOfFile } from "@/lib/engines/harness/reviews/file-class";
import type { Decision } from "@/lib/engines/review/proposal";
import { placeKey } from "@/lib/formats/test-code/place";
import type { LoadedProposal } from "../proposals/kind";
import { decodedFile } from "../removal/in-code";
import { type ApprovedItem, basisOf, type HarnessAmendment, type HarnessBasis, requestOf } from "./basis";
import type { HarnessEvidence, TestEvidence } from "./evidence";

export interface HarnessItem extends DecidedItem, ApprovedItem {
  decision: Decision;
  evidence: HarnessEvidence;
  note: string;
  revision: number;
}

export function actionsOf({ action }: PlanItem): Action[] {
  return action === "add"
    ? ["add"]
    : action === "consolidate"
      ? ["consolidate", "keep"]
      : ["keep", "rewrite", "delete"];
}

/** A deletion that no finding asked for. The finding's category and reason then say what the test is worth. */
export const isChosenDeletion = ({ action, evidence }: HarnessItem): boolean =>
  action === "delete" && evidence.finding.action !== "delete";

function amended(stored: ProposalItem, basis: HarnessBasis): HarnessItem {
  const evidence = fromJson<HarnessEvidence>(stored.evidence);
  const { finding } = evidence;
  const {
    action = finding.action,
    files = [],
    leftOut = [],
    ...written
  } = fromJson<HarnessAmendment>(stored.amendment);
  const [first = finding.tests[0], ...others] = finding.tests.filter((test) => !leftOut.includes(placeKey(test)));
  // The class of a file is never taken from the reviewer's word.
  const named = files.map(({ path }) => ({ path, class: classOfFile(path, basis.paths, basis.helpers) }));
  const own = { path: first.file, class: "target" as const };
  const isWritten = action === "rewrite" || action === "add";
  return {
    ...finding,
    ...(isWritten ? written : { title: written.title }),
    action,
    tests: [first, ...others],
    files: action === "keep" ? [] : uniqueBy([own, ...finding.files, ...(isWritten ? named : [])], ({ path }) => path),
    approvedFiles: named.map(({ path }) => path),
    fingerprint: stored.fingerprint,
    decision: stored.decision as Decision,
    isOptional: stored.isOptional,
    note: stored.note,
    revision: stored.revision,
    unverified: evidence.unverified,
    evidence,
  };
}

export function groundOf(basis: HarnessBasis, tests: TestEvidence[]): PlanGround {
  const known = new Map(tests.map((test) => [placeKey(test), test]));
  return {
    behaviours: basis.behaviours,
    proof: basis.proof,
    fileAt: (path) =>
      Object.hasOwn(basis.files, path) && basis.files[path] ? decodedFile(basis.files[path]) : undefined,
    history: {
      catches: basis.catches,
      resultIdsOf: (test) => known.get(placeKey(test))?.resultIds ?? [],
      holdOf: (test) => known.get(placeKey(test))?.hold ?? null,
    },
  };
}

export interface HarnessEvaluation extends PlanEvaluation<HarnessItem> {
  items: HarnessItem[];
}

export const evaluationOf = memoize((proposal: LoadedProposal): HarnessEvaluation => {
  const basis = basisOf(proposal);
  if (!basis) return { items: [], approved: [], refusals: new Map() };
  const items = proposal.items.map((item) => amended(item, basis));
  const ground = groundOf(
    basis,
    items.flatMap(({ evidence }) => evidence.members),
  );
  // Of two decisions that clash, the later one is refused.
  const byAge = items.toSorted((a, b) => a.revision - b.revision);
  const { refusals } = evaluatePlan(byAge, { ...ground, scope: requestOf(proposal).scope });
  const approved = items.filter(
    ({ action, decision, fingerprint }) => action !== "keep" && decision === "accepted" && !refusals.get(fingerprint),
  );
  return { items, refusals, approved };
});

export const approvedItems = (proposal: LoadedProposal): HarnessItem[] => evaluationOf(proposal).approved;

/** The tests that its approved items delete, with what results say of them. */
export const deletedTests = (proposal: LoadedProposal): TestEvidence[] =>
  approvedItems(proposal).flatMap(({ action, evidence }) => (action === "delete" ? evidence.members : []));
