import { fromJson, type HarnessRun, type Repository } from "@/lib/adapters/database/client";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import type { Note } from "@/lib/engines/dispatch/notes";
import type { Outcome } from "@/lib/engines/harness/apply/outcome";
import type { Run } from "@/lib/engines/harness/apply/run";
import type { WorkspaceContext } from "../../context";
import type { Lesson } from "../../dispatch/gotchas";
import type { Applied, StoredEdit } from "../../proposals/applied";
import type { LoadedProposal } from "../../proposals/kind";

/** Something that was run, or a verdict of CI. */
export interface Trial {
  /** Such as "With the change". */
  label: string;
  command: string;
  verdict: Outcome["verdict"];
  executed: number | null;
  durationMs: number | null;
  /** Of its `CommandRun`. */
  logId: string | null;
}

/** What the steps of a run have produced. */
export interface Ledger {
  /** The approved files as agent commands left them. */
  written: Omit<StoredEdit, "diff">[];
  /** Stands for the other items in those files, as they were then. Null until the edits have been made. */
  writtenOver: string | null;
  /** What they say that they did, which is checked. */
  claims: { fingerprint: string; isDone: boolean; reason: string }[];
  claimedBug: string | null;
  /** Where the last dispatch departed from the approval or from its own report. */
  strays: { agent: string; text: string }[];
  /** The latest change that was compared with the approval, and the number of tests on both sides of it. */
  result: StoredEdit[];
  counts: { before: number; after: number } | null;
  /** By folder and command. The base never changes, so it is run once. */
  onBase: Record<string, Outcome>;
  trials: Trial[];
  ci: { commit: string; since: string; passedAt: string | null } | null;
  layers: Applied["layers"];
  risks: string[];
  interruptions: number;
  /** The fingerprint of the command settings that validation last went by. */
  triedWith?: string;
  /** Set once an agent command has been given work. */
  isTraced?: boolean;
  /** What the last repair would teach, should the tests now pass. */
  lesson?: Lesson | null;
}

export const newLedger = (trials: Trial[] = []): Ledger => ({
  ...{ written: [], writtenOver: null, claims: [], claimedBug: null, strays: [], result: [], counts: null, onBase: {} },
  ...{ trials, ci: null, layers: [], risks: [], interruptions: 0 },
});

export interface RunState {
  run: Run;
  ledger: Ledger;
}

export const stateOfRun = ({ state }: HarnessRun): RunState => fromJson(state);

export const rowStatusOf = ({ ending, question }: Run): string => (ending ? "ended" : question ? "blocked" : "queued");

/** A run in the hands of a worker. A step writes in the ledger, which is saved with what the step came to. */
export interface Work extends RunState {
  ctx: WorkspaceContext;
  proposal: LoadedProposal;
  repository: Repository;
  base: CommitRef;
  signal: AbortSignal;
  /** For the trace. */
  notes: Note[];
  /** Throws if the run was cancelled, or has passed to another worker. */
  report(progress: string): Promise<void>;
}

/** In place of an event: the step is to be taken again later. */
export interface Wait {
  type: "wait";
  progress: string;
}
