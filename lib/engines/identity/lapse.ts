import type { CodePlace } from "../health/history";

/** A commit on the default branch's own line. For a merged pull request, that is the merge. */
export interface CodeChange {
  commit: string;
  author: string;
  /** In ISO 8601. */
  date: string;
  subject: string;
}

/** How the default branch stopped running a test. `change` is null where that is older than the history that was read. */
export type Lapse =
  | { kind: "removed" /** Where it last was. */; place: CodePlace; change: CodeChange | null }
  | { kind: "skipped"; marker: string; reason: string | null; isConditional: boolean; change: CodeChange | null };
