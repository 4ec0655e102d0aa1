import type { CandidateKind } from "@/lib/formats/curation-report";

/** Each kind of finding in plain words. */
export const KIND_LABELS: Record<CandidateKind, string> = {
  retire_orphan: "Criterion removed",
  dedup: "Duplicate",
  consolidate: "Fail together",
  rename: "Rename",
  relink: "Criterion moved",
};

export const REFUSAL_LABELS: Record<string, string> = {
  open_regression: "Open regression",
  unreadable_log: "Unreadable log",
  last_test: "Last test",
  set_up: "Set-up for other tests",
  invalid_result: "Invalid result",
  overlap: "Overlaps another item",
};
