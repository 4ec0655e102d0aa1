import type { Workbench } from "@/lib/adapters/commands/workbench";
import type { Finding } from "@/lib/engines/audit/flags/finding";
import type { CycleState, EvidenceFile } from "@/lib/engines/verification/model";
import type { Program } from "../../agents/hand-over";

/** All that differs between a cycle on the server and one on the command line. */
export interface CycleHost {
  /** It holds the cycle's commits, and new ones are written to it. */
  gitDir: string;
  /** Lends a throwaway checkout. */
  withBench<T>(commit: string, work: (bench: Workbench) => Promise<T>): Promise<T>;
  /** A script that takes the place of the install that would be discovered. */
  setUp?: string;
  /** Where the workbench starts commands, if not at the top. */
  folder?: string;

  /** Where the cycle's branch is now, which `gitDir` then has. Null if it has not been made yet. */
  branchTip(): Promise<string | null>;
  /** Fast-forwards the cycle's branch, or makes it. It throws if the branch has moved from `from`. */
  moveBranch(from: string, to: string): Promise<void>;
  /** The user's uncommitted files, each with a digest. Left out where the cycle has a branch of its own. */
  dirtyFiles?(): Promise<Record<string, string>>;
  /** The red flags between two commits. */
  findFlags(base: string, head: string): Promise<Finding[]>;

  /** Called at each change of phase, and after each check and scenario. Throwing stops the cycle where it is. */
  save(state: CycleState): Promise<void>;
  /** A phase that is run again writes the same paths again. */
  writeEvidence(file: EvidenceFile, content: Uint8Array): Promise<void>;
  readEvidence(file: EvidenceFile): Promise<Uint8Array | null>;
  /** Removes what the host has made, in the last phase. It may be called again after a kill. */
  cleanUp?(state: CycleState): Promise<void>;

  /** Without one, Winnow names the file that the evidence points to. */
  diagnoser: Program | null;
  /** For a person, the cycle waits in FIX until `takeFix`. */
  fixer: Program | "person" | null;
  /** Is asked in PLAN for more probes. */
  prober?: Program | null;
  /** Whether the cycle can wait in CHECK for `takeJudgement`. */
  hasJudge: boolean;
  /** The one that stops the commands of `withBench`. A phase that it cuts short is not saved. */
  signal?: AbortSignal;
  now(): Date;
}
