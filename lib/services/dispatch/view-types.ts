import type { Forecast } from "@/lib/engines/dispatch/forecast";
import type { Choice, Question, Rules, Standing, Unit } from "@/lib/engines/dispatch/model";
import type { Note } from "@/lib/engines/dispatch/notes";
import type { BandTable } from "@/lib/engines/task-plans/model";

/** What starting would do. */
export interface ForecastView extends Forecast {
  /** Those that are still to do, each with the agent command that it would go to. */
  tasks: Unit[];
  waves: string[][];
  table: BandTable;
  rules: Rules;
  /** What to know before starting, such as files that have changed since the gates ran. */
  notes: string[];
  /** Why it cannot start. Being over the budget is not among them: it starts, and stops at once to ask. */
  obstacles: string[];
}

export interface TaskView extends Omit<Standing, "status"> {
  /** `asking` and `failed` wait for a person. */
  status: "waiting" | "running" | "asking" | "failed" | "done" | "skipped" | "held";
  /** Counted from one. */
  wave: number;
  /** The skipped task that holds it. */
  heldBy: string | null;
}

export interface Asking {
  /** An answer names it. */
  number: number;
  question: Question;
  text: string;
  details: string[];
  /** The safest first. */
  choices: { choice: Choice; label: string }[];
}

export type DispatchStatus = "queued" | "running" | "blocked" | "finished" | "cancelled";

export interface DispatchView {
  status: DispatchStatus;
  /** What is being done just now. */
  progress: string | null;
  repository: string;
  /** It exists once a task is done. */
  branch: string;
  base: string;
  head: string;
  startedBy: string;
  startedAt: Date;
  forecast: Forecast;
  dispatched: number;
  rules: Rules;
  table: BandTable;
  waves: string[][];
  tasks: TaskView[];
  asking: Asking | null;
  pullRequest: { number: number; url: string } | null;
}

/** The part that a harness plan's run has too. */
export type WavesView = Pick<DispatchView, "tasks" | "waves" | "rules" | "dispatched" | "forecast">;

export interface TraceLine {
  id: number;
  at: Date;
  kind: Note["kind"];
  /** The task that it is about. */
  unit: string | null;
  actor: string;
  summary: string;
  /** For `readDispatchLog`. */
  logId: string | null;
  detail: unknown;
}

export interface GotchaView {
  id: string;
  repository: string;
  paths: string[];
  lesson: string;
  /** The number of packets that have carried it. */
  uses: number;
  /** Where it was learned. */
  proposalNumber: number;
  createdAt: Date;
  archivedAt: Date | null;
}
