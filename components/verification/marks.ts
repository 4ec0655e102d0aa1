import {
  Check,
  CircleDashed,
  CircleHelp,
  CirclePause,
  Info,
  MessageSquare,
  Minus,
  ShieldAlert,
  Undo2,
  X,
} from "lucide-react";
import type { Fix, Phase, PhaseRecord, ScenarioResult, Verdict } from "@/lib/engines/verification/model";
import type { Category, Priority, Scenario } from "@/lib/formats/verification/model";
import type { Mark } from "../ui/badge";
import { STATUSES } from "../ui/status";

export const VERDICT_MARKS: Record<Verdict, Mark> = {
  APPROVE: ["Approved", "good", Check],
  COMMENT: ["Approved, with notes", "good", MessageSquare],
  REQUEST_CHANGES: ["Changes requested", "bad", X],
};

export const RESULT_MARKS: Record<ScenarioResult["status"] | "pending", Mark> = {
  failed: ["Failed", "bad", X],
  unjudged: ["To judge", "warn", CircleHelp],
  noted: ["Noted", "warn", Info],
  passed: ["Passed", "good", Check],
  skipped: ["Skipped", "neutral", Minus],
  pending: ["Not run", "neutral", CircleDashed],
};

export const PHASE_MARKS: Record<PhaseRecord["status"] | "ahead", Mark> = {
  running: STATUSES.running,
  passed: RESULT_MARKS.passed,
  failed: RESULT_MARKS.failed,
  skipped: RESULT_MARKS.skipped,
  ahead: ["To do", "neutral", CircleDashed],
};

export const WAITING: Mark = ["Needs you", "warn", CirclePause];

export const FIX_MARKS: Record<Fix["outcome"], Mark> = {
  pending: ["Pending", "accent", CircleDashed],
  kept: ["Kept", "good", Check],
  reverted: ["Reverted", "warn", Undo2],
  refused: ["Refused", "bad", ShieldAlert],
  empty: ["Changed nothing", "neutral", Minus],
};

export const PHASE_NAMES: Record<Phase, string> = {
  "PRE-FLIGHT": "Pre-flight",
  PLAN: "Plan",
  BASELINE: "Baseline",
  "ADVERSARIAL E2E": "Scenarios",
  CHECK: "Check",
  DIAGNOSIS: "Diagnosis",
  FIX: "Fix",
  "RE-VERIFY": "Re-verify",
  ROLLBACK: "Rollback",
  EXIT: "Exit",
  CLEANUP: "Cleanup",
};

export const CATEGORY_NAMES: Record<Category, string> = {
  "failure-paths": "Failure paths",
  boundary: "Boundary and malformed input",
  injection: "Injection",
  interruption: "Interruption and dirty state",
  "misleading-success": "Misleading success",
  idempotency: "Idempotency",
};

export const MAIN_PATH = "Main path";

export const PRIORITY_NAMES: Record<Priority, string> = { H: "High", M: "Medium", L: "Low" };

export const roundName = (round: number): string => (round === 0 ? "As submitted" : `Fix ${round}`);

export const SCENARIO_SOURCES: Record<Scenario["source"], string> = {
  "caller-provided": "The request",
  "self-authored": "Derived or added",
};

export const labelsOf = (marks: Record<string, Mark>): Record<string, string> =>
  Object.fromEntries(Object.entries(marks).map(([name, [label]]) => [name, label]));
