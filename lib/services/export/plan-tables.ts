import { testKey } from "@/lib/formats/ids";
import { type CandidateRow, listCandidates, listRefused } from "../suite/candidates";
import { listCoFailures } from "../suite/co-failures";
import { listFeatures } from "../suite/features";
import { listProblems } from "../suite/problems";
import { listTests } from "../suite/tests";

import { type Cell, table } from "./table";

const candidateColumns: Record<string, (row: CandidateRow) => Cell> = {
  kind: (row) => row.kind,
  status: (row) => row.status,
  tests: (row) => row.subjects.map(testKey).join(" "),
  keep: (row) => row.keep && testKey(row.keep),
  reason: (row) => row.reason,
};

export const PLAN_TABLES = {
  tests: table(listTests, {
    feature: (row) => row.featureId,
    test_id: (row) => row.testId,
    covers: (row) => row.covers,
    criteria: (row) => row.criteria,
    tier: (row) => row.tier,
    trace: (row) => row.state,
    failures: (row) => row.failures,
    open_regression: (row) => row.isProtected,
  }),
  features: table(listFeatures, {
    feature: (row) => row.id,
    title: (row) => row.title,
    tests: (row) => row.testCount,
    criteria: (row) => row.criteriaCount,
    criteria_without_test: (row) => row.uncoveredCount,
    open_regressions: (row) => row.regressionCount,
  }),
  "co-failures": table(listCoFailures, {
    feature_a: (row) => row.featureA,
    test_a: (row) => row.testA,
    criteria_a: (row) => row.criteriaA,
    feature_b: (row) => row.featureB,
    test_b: (row) => row.testB,
    criteria_b: (row) => row.criteriaB,
    counted: (row) => row.unit,
    joint: (row) => row.joint,
    own_a: (row) => row.ownA,
    own_b: (row) => row.ownB,
    ratio_a: (row) => row.ratioA,
    ratio_b: (row) => row.ratioB,
    qualifies: (row) => row.cluster !== null,
  }),
  candidates: table(listCandidates, candidateColumns),
  refused: table(listRefused, { ...candidateColumns, refusal: (row) => row.refusalCode, remedy: (row) => row.remedy }),
  problems: table(listProblems, { file: (row) => row.file, line: (row) => row.line, message: (row) => row.message }),
};
