/** `flaky` passed in the end, after a failed attempt. */
export type Outcome = "passed" | "failed" | "skipped" | "flaky";

/** What a report calls a test. Each part is empty where the report does not say. */
export interface TestName {
  /** With forward slashes. */
  file: string;
  /** Outermost first: describe blocks, a package, a class. */
  suite: string[];
  title: string;
  /** Parameters, or a browser. Each variant has a history of its own. */
  variant: string;
}

export interface TestResult extends TestName {
  outcome: Outcome;
  durationMs: number | null;
  /** Why it failed, or failed at first. */
  message: string | null;
}

/** By entry, as the file has them. Flaky entries are among the passed. */
export interface EntryCounts {
  total: number;
  passed: number;
  failed: number;
  skipped: number;
  flaky: number;
  suite_errors: number;
}

interface ReadFile {
  format: string;
  /** What was skipped or put right, and why, for the receipt. */
  notes: string[];
}

export interface TestReport extends ReadFile {
  kind: "tests";
  counts: EntryCounts;
  /** One for each name, with its retries joined. */
  results: TestResult[];
  /** What broke the run outside any test. */
  suiteErrors: string[];
  /** In ISO 8601. */
  startedAt: string | null;
}

export interface CoverageReport extends ReadFile {
  kind: "coverage";
  lines: { covered: number; total: number };
  branches: { covered: number; total: number } | null;
}

export interface MutationSummary extends ReadFile {
  kind: "mutation";
  mutants: number;
  /** In percent. Null when no mutant counts. */
  score: number | null;
}

export type Report = TestReport | CoverageReport | MutationSummary;

export const nameKey = ({ file, suite, title, variant }: TestName): string =>
  `${file}\0${suite.join("\x01")}\0${title}\0${variant}`;

export const fullName = ({ suite, title, variant }: Omit<TestName, "file">): string =>
  (suite.length > 0 ? `${suite.join(" › ")} › ${title}` : title) + (variant && ` [${variant}]`);

/** What a receipt keeps of a report. */
export type ReportSummary = Omit<TestReport, "results"> | CoverageReport | MutationSummary;
