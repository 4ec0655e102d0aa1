import { compareTests, refOf, type TestRef, testKey } from "@/lib/formats/ids";
import type { Problem } from "@/lib/formats/problem";
import { compareText } from "@/lib/formats/text";
import type { CoFailureRule } from "../cofailure-rule";
import { memoize } from "../collections";
import { OVERLAP, type Refusal } from "../review/proposal";
import { keptBy } from "./amendment";
import { type CoFailures, findCoFailures } from "./cofailure";
import { findDuplicates } from "./duplicates/find";
import { type CurationItem, type Evaluation, evaluate, type StepOutcome } from "./evaluate";
import type { CandidateKind, Finding } from "./finding";
import { groundOf } from "./ground";
import { findOrphansAndRelinks } from "./orphans";
import { findRenames } from "./renames";
import type { FeatureSnapshot, Snapshot } from "./snapshot";
import { criteriaProblem } from "./tracing";

export type CandidateStatus = "proposed" | "suggested" | "refused";

/** A finding, or the part of one, that shares a status. */
export interface Candidate {
  key: string;
  finding: Finding;
  kind: CandidateKind;
  status: CandidateStatus;
  retire: TestRef[];
  keep: TestRef | null;
  reason: string;
  refusal: Refusal | null;
}

export interface Scan {
  plansScanned: number;
  items: CurationItem[];
  evaluation: Evaluation;
  candidates: Candidate[];
  coFailures: CoFailures;
  problems: Problem[];
}

const KIND_ORDER: CandidateKind[] = ["retire_orphan", "dedup", "rename", "relink", "consolidate"];

const problemsOf = memoize((feature: FeatureSnapshot): Problem[] => [
  ...feature.problems,
  ...(feature.plan ? findRenames(feature.plan).problems : []),
  ...[criteriaProblem(feature) ?? []].flat(),
]);

function candidatesOf({ finding, isOptional }: CurationItem, outcomes: StepOutcome[]): Candidate[] {
  const describe = (part: StepOutcome[], key: string, status: CandidateStatus, refusal: Refusal | null): Candidate => ({
    key,
    finding,
    kind: finding.kind,
    status,
    retire: finding.kind === "relink" ? [] : part.map(({ step }) => refOf(step.subject)),
    keep: part[0] ? keptBy(part[0].step) : null,
    reason: refusal?.reason ?? finding.reason,
    refusal,
  });
  // A candidate that only overlaps another is not unsafe; it is the alternative to it.
  const open = outcomes.filter(({ refusal }) => !refusal || refusal.code === OVERLAP);
  const status = isOptional || open.every(({ refusal }) => refusal) ? "suggested" : "proposed";
  const refused = outcomes
    .filter((outcome) => !open.includes(outcome))
    .map((outcome) => {
      const key = `${finding.fingerprint}-${finding.tests.indexOf(outcome.step.subject)}`;
      return describe([outcome], key, "refused", outcome.refusal);
    });
  return open.length > 0 ? [describe(open, finding.fingerprint, status, null), ...refused] : refused;
}

/** A finding whose fingerprint was `rejected` is still listed, but nothing else counts on its being applied. */
export function scanSuite(
  snapshot: Snapshot,
  rule: CoFailureRule,
  now: Date,
  rejected: ReadonlySet<string> = new Set(),
): Scan {
  const features = [...snapshot.features.values()];
  const plans = features.flatMap((feature) => feature.plan ?? []);
  const traced = findOrphansAndRelinks(snapshot);
  const orphanKeys = new Set(
    traced.filter(({ kind }) => kind === "retire_orphan").map(({ tests }) => testKey(tests[0])),
  );
  const coFailures = findCoFailures(snapshot, rule, now);

  const findings = [
    ...traced,
    ...findDuplicates(snapshot, orphanKeys),
    ...plans.flatMap((plan) => findRenames(plan).findings),
    ...coFailures.clusters,
  ].sort((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) || compareTests(a.tests[0], b.tests[0]));
  const items = findings.map((finding): CurationItem => {
    const isOptional = finding.kind === "relink" || finding.kind === "consolidate";
    return {
      finding,
      amendment: {},
      decision: rejected.has(finding.fingerprint) ? "rejected" : "undecided",
      isOptional,
    };
  });
  const evaluation = evaluate(items, groundOf(snapshot));

  return {
    plansScanned: plans.length,
    items,
    evaluation,
    candidates: items.flatMap((item) => candidatesOf(item, evaluation.outcomes.get(item.finding.fingerprint) ?? [])),
    coFailures,
    problems: [...snapshot.problems, ...features.flatMap(problemsOf)].sort(
      (a, b) => compareText(a.file, b.file) || a.line - b.line,
    ),
  };
}
