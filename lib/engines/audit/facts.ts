import type { Criterion, KnownBug, Layer, Task, TestCase } from "@/lib/formats/compozy/task";
import type { Problem } from "@/lib/formats/problem";
import type { TestPlace } from "@/lib/formats/test-code/place";
import type { ChangeCommit } from "./flags/change";
import type { Finding } from "./flags/finding";
import type { PrioritySettings } from "./flags/priority";

export type Coverage = "covers" | "weak" | "missing";

export interface Match {
  test: TestPlace;
  how: "id" | "name" | "inferred" | "reviewer";
  verdict: Coverage;
  /** Why it has that verdict. */
  reason: string;
  source: string;
  layer: Layer;
  testsFailure: boolean;
}

export interface Row {
  /** Outlasts moved lines. */
  key: string;
  criterion: Criterion;
  /** For boilerplate, which the runs answer and no one test does. */
  asks: { what: "tests" | "checks" | "lint" | "build" } | { what: "coverage"; percent: number | null } | null;
  match: Match | null;
  runnersUp: Match[];
}

export interface Baseline {
  /** Null where history does not show one, or the work began with the first commit. */
  commit: string | null;
  source: "task" | "slug" | "given" | "none";
  reason: string;
}

export interface Passage {
  key: string;
  line: number;
  text: string;
  /** Why it is suspicious. */
  sign: string;
  suggested: MemoryClass;
}

export const MEMORY_CLASSES = ["genuine-failure", "grader-bug", "ambiguous-task", "bypass-exploit"] as const;
export type MemoryClass = (typeof MEMORY_CLASSES)[number];

export interface TaskFacts {
  slug: string;
  task: Task;
  baseline: Baseline;
  /** The commits and files that show its implementation. */
  commits: ChangeCommit[];
  missingDeliverables: string[];
  rows: Row[];
  /** Whether any test of it, matched to a row or not, checks a failure. */
  testsFailure: boolean;
  /** The fingerprints of the audit's findings that concern it. */
  findings: string[];
  passages: Passage[];
  /** Some of its own tests could not be parsed, so that finding none proves nothing. */
  hasUnreadTests?: boolean;
  /** What keeps it from being judged, such as a missing base commit. */
  lacks: string[];
}

/** What git shows, with nothing run. Plain data. */
export interface AuditFacts {
  head: string;
  base: string | null;
  findings: Finding[];
  tasks: TaskFacts[];
  testCases: TestCase[];
  /** Bugs that the task folders already hold. */
  knownBugs: KnownBug[];
  /** What could not be read or compared. While there is one, the audit cannot pass. */
  problems: Problem[];
  /** Worth knowing, and no obstacle. */
  notes: string[];
  /** Those that were set, at the base or by the workspace. */
  settings?: PrioritySettings;
}
