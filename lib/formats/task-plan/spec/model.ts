import type { Citation } from "../citations";

export interface Requirement {
  id: string;
  line: number;
  statement: string;
  /** In lower case. Empty if the row has none. */
  status: string;
}

export interface Remark {
  line: number;
  text: string;
}

/** What a combined spec, or its report, says of its sources. */
export interface Combination {
  sources: Remark[];
  /** Each mention of a source's requirement, such as `A.R2`. One that drops it with no decision is left out. */
  carried: { source: string; id: string }[];
  openConflicts: Remark[];
  /** Its own admission, by a `coverage_pct` under 100. */
  shortfall: Remark | null;
}

/** A requirement spec, or an analyst's report. */
export interface SpecDocument {
  path: string;
  /** As written, and empty if it is not. */
  scopeClosed: Remark;
  gitHead: string | null;
  /** The report that it names. */
  derivedFrom: string | null;
  requirements: Requirement[];
  /** Each starts with its requirement's id, where it has one. */
  unverified: Remark[];
  citations: (Citation & { citedAt: number })[];
  isCombined: boolean;
  combination: Combination;
}
