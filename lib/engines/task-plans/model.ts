import type { PlanEdit } from "@/lib/formats/task-plan/model";

export const GATES = ["grounding", "coverage", "graph", "tdd-collision", "disposition", "facets", "evidence"] as const;
export type GateName = (typeof GATES)[number];

export interface Miss {
  gate: GateName;
  /** Null for one about the plan as a whole, or its spec. */
  task: string | null;
  /** Null for the plan itself. */
  file: string | null;
  line: number;
  message: string;
  /** The end of the message, where that depends on other things: the nearest match, or where a quotation has gone. */
  hint?: string;
  /** Edits that would mend it, best first, where Winnow can tell. */
  mends: { label: string; edits: PlanEdit[] }[];
}

export interface GateResult {
  gate: GateName;
  verdict: "pass" | "bounce" | "skipped";
  /** Why it was skipped. */
  reason: string | null;
  misses: Miss[];
  /** What it could not check, or found odd. These stop nothing. */
  notes: string[];
}

export interface Score {
  /** The terms of the sum, in order. */
  terms: { label: string; points: number }[];
  sum: number;
  /** After the floor for a risk, the cap and any override. */
  score: number;
  adjustment: "risk" | "cap" | "override" | null;
}

export interface Band {
  min: number;
  max: number;
  /** The name of an agent command. */
  agent: string;
}

export interface BandTable {
  source: "default" | "override" | "preset";
  bands: Band[];
}

export interface Schedule {
  /** By task id. */
  scores: Record<string, Score>;
  table: BandTable;
  waves: string[][];
  /** Those in a cycle, or behind one. */
  unscheduled: string[];
}
