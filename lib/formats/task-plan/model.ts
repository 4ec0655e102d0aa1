/** Keys and indexes from the document's root, such as `["tasks", 2, "facets", "logic"]`. */
export type PlanPath = (string | number)[];

/** Where a part of the plan is written. */
export interface Placed {
  at: PlanPath;
  line: number;
  /** Those of its fields, and of their items, that are on another line: `facets`, `depends_on.1`. */
  lines?: Record<string, number>;
}

export const lineOf = ({ line, lines }: Placed, field: string, index?: number): number =>
  lines?.[`${field}.${index}`] ?? lines?.[field] ?? line;

export interface Grounding extends Placed {
  path: string;
  disposition: string;
  evidence: string;
}

export interface Risk extends Placed {
  class: string;
  cite: string;
}

/** As written, so that a gate can name a wrong value. Null where one is left out. */
export interface Facets extends Placed {
  breadth: number | string | null;
  novelty: string | null;
  logic: string | null;
  testSurface: string | null;
  uncertainty: string | null;
  risks: Risk[];
}

/** Texts that are left out are empty. */
export interface TddEntry extends Placed {
  requirement: string;
  task: string;
  disposition: string;
  file: string;
  givenWhenThen: string;
  skeleton: string;
  coveredBy: string;
  reason: string;
}

/** A null is a field that the task does not have, which differs from an empty one. */
export interface PlanTask extends Placed {
  id: string;
  title: string;
  declaredFiles: string[];
  dependsOn: string[];
  requirements: string[] | null;
  grounding: Grounding[] | null;
  facets: Facets | null;
  /** Its own entries, and those at the top level that name it. */
  tddSpec: TddEntry[] | null;
  /** Written as `score_override: { score, reason }`, or as ORC's `override_score` and `override_reason`. */
  scoreOverride: (Placed & { score: number; reason: string }) | null;
}

export interface OpenQuestion extends Placed {
  question: string;
  proposedDefault: string;
  isBlocking: boolean;
  /** Written as `answer`. */
  answer: string;
}

/** Plain data. */
export interface TaskPlan {
  id: string;
  planHead: string | null;
  /** The path of the requirement spec, where the plan links one. */
  spec: string | null;
  /** Where the link is. One of ORC's own is optional, since it often leads to a run's folder that was never committed. */
  specLink?: { line: number; isOptional: boolean };
  tasks: PlanTask[];
  /** Top-level entries that name no task of the plan, such as one `no-runner` for the whole run. */
  looseTddSpec: TddEntry[];
  openQuestions: OpenQuestion[];
  /** Written at the top level as `descoped: [{ requirement, reason }]`. */
  descoped: { requirement: string; reason: string }[];
}

/** One change to a plan's document. With no value it deletes; an index past a list's end appends. */
export interface PlanEdit {
  at: PlanPath;
  value?: unknown;
}

/** The index that appends to any list. */
export const END = 1_000_000;
