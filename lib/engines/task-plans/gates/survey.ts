import type { Problem } from "@/lib/formats/problem";
import { type Citation, readCitations } from "@/lib/formats/task-plan/citations";
import { lineOf, type PlanPath, type PlanTask, type TaskPlan, type TddEntry } from "@/lib/formats/task-plan/model";
import type { SpecDocument } from "@/lib/formats/task-plan/spec/model";
import type { Block } from "@/lib/formats/test-code/model";
import type { QuotationCheck } from "../quotation";

export interface SurveyedTest extends Pick<Block, "suite" | "title" | "pattern" | "displayName" | "line"> {
  lastLine: number;
  /** It is switched off everywhere. */
  isSkipped: boolean;
}

/** A file that a `covered_by` names. */
export interface CoveringFile {
  path: string;
  lineCount: number;
  looksLikeTests: boolean;
  /** Null where Winnow finds none that it can read. */
  tests: SurveyedTest[] | null;
  /** The cited names that only its text shows: in such a file, or in a table that titles its own rows. */
  mentioned: string[];
}

/** All that the gates need of a commit, for one text of a plan. Plain JSON. */
export interface Survey {
  commit: string;
  paths: string[];
  spec: SpecDocument | null;
  report: SpecDocument | null;
  /** The sources of a combined spec, in its order. Null for one that was not found. */
  sources: (SpecDocument | null)[];
  /** Of those documents, the ones that could not be read. */
  problems: Problem[];
  /** By `citationKey`. Those of files that do not exist are left out. */
  quotations: Record<string, QuotationCheck>;
  coveringFiles: CoveringFile[];
}

export const citationKey = ({ path, line, lastLine, quote }: Citation): string =>
  `${path}:${line}-${lastLine} ${quote}`;

export interface PlanCitation extends Citation {
  task: string;
  citedAt: number;
  /** The field that holds it, and that field's text. */
  at: PlanPath;
  text: string;
}

/** A planner copies the analyst's evidence into its grounding, and may quote code for a risk. */
export const citationsOf = ({ tasks }: TaskPlan): PlanCitation[] =>
  tasks.flatMap(({ id, grounding, facets }) =>
    [
      ...(grounding ?? []).map((entry) => ({ entry, field: "evidence", text: entry.evidence })),
      ...(facets?.risks ?? []).map((entry) => ({ entry, field: "cite", text: entry.cite })),
    ].flatMap(({ entry, field, text }) =>
      readCitations(text).map((citation) => ({
        ...citation,
        task: id,
        citedAt: lineOf(entry, field),
        at: [...entry.at, field],
        text,
      })),
    ),
  );

export interface OwnedEntry {
  entry: TddEntry;
  task: PlanTask | null;
}

export const tddEntriesOf = ({ tasks, looseTddSpec }: TaskPlan): OwnedEntry[] => [
  ...tasks.flatMap((task) => (task.tddSpec ?? []).map((entry) => ({ entry, task }))),
  ...looseTddSpec.map((entry) => ({ entry, task: null })),
];
