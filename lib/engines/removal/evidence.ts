import type { Refusal } from "../review/proposal";
import type { TestIdentity } from "../review/test-change";

/** A test as the default branch has it. */
export interface Sighting {
  test: TestIdentity;
  /** Null where it was not found. */
  code: { line: number; source: string; isSkipped: boolean } | null;
  /** Why it cannot be removed, whatever else is. */
  obstacle: Refusal | null;
  owners: string[];
}

/** A failing run that only tests of one proposal caught, of those that still protect the code. */
export interface SoleCatch {
  run: number;
  tests: number[];
}

/** Over the runs in which both ran. */
export interface JointFailures {
  both: number;
  onlyRemoved: number;
  onlyKept: number;
}
