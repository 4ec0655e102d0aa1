import type { CandidateKind } from "@/lib/formats/curation-report";
import type { TestRef } from "@/lib/formats/ids";
import type { PlanTest } from "@/lib/formats/plan";
import { fingerprint } from "../fingerprint";
import type { CriterionRemoval } from "./snapshot";

export type { CandidateKind };

export interface SuiteTest extends TestRef {
  entry: PlanTest;
}

export interface MissingCriterion {
  feature: string;
  /** Null for a quotation. */
  criterion: string | null;
  /** The quotation, or what the criterion said where that is known. */
  text: string | null;
  removal: CriterionRemoval | null;
}

export interface CriterionMove extends MissingCriterion {
  criterion: string;
  to: { id: string; text: string };
}

export interface CoFailurePair {
  a: TestRef;
  b: TestRef;
  /** Tests of one plan are compared by event; tests of two plans by the commit or manifest tested. */
  unit: "events" | "builds";
  joint: number;
  ownA: number;
  ownB: number;
  criteriaA: string[];
  criteriaB: string[];
  qualifies: boolean;
}

export interface DuplicateEvidence {
  operation: string[];
  sharedChecks: string[];
  differences: string[];
}

export type Evidence =
  | { kind: "retire_orphan"; missing: MissingCriterion[] }
  | { kind: "relink"; moves: CriterionMove[] }
  | ({ kind: "dedup" } & DuplicateEvidence)
  | { kind: "consolidate"; pairs: CoFailurePair[] }
  | { kind: "rename"; to: string; line: number };

/** What a scan noticed, before any refusal is checked. */
export type Finding = Evidence & {
  fingerprint: string;
  /** In test-id order, so a group's default survivor is first. */
  tests: [SuiteTest, ...SuiteTest[]];
  reason: string;
};

export function suiteTest(feature: string, entry: PlanTest): SuiteTest {
  return { feature, testId: entry.test_id, entry };
}

/** The fingerprint covers the tests' content and `basis`, but nothing that drifts by itself, such as lines or counts. */
export function createFinding(evidence: Evidence, tests: SuiteTest[], reason: string, basis: unknown = null): Finding {
  const [first, ...others] = tests;
  if (!first) throw new Error("A finding needs a test.");
  const contents = tests.map(({ feature, entry }) => [
    feature,
    entry.test_id,
    entry.covers,
    entry.commands,
    entry.expected,
  ]);
  return { fingerprint: fingerprint(evidence.kind, contents, basis), tests: [first, ...others], reason, ...evidence };
}
