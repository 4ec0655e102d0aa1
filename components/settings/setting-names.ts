import type { SettingKey } from "@/lib/formats/config";

/** In the order in which the page shows them. */
export const SETTING_NAMES: Record<SettingKey, [group: string, label: string]> = {
  scan_interval_minutes: ["Scans and reviews", "Minutes between scans"],
  scan_budget_plans: ["Scans and reviews", "Most plans in a pass"],
  require_second_approver: ["Scans and reviews", "Second approver"],
  emit_after_merge: ["Scans and reviews", "Event after a merge"],

  results_branch: ["Results", "Branch shown"],
  results_window_days: ["Results", "Days shown"],
  results_retention_days: ["Results", "Days kept"],
  sprint_days: ["Results", "Days in a sprint"],

  cofailure_window_days: ["Co-failures", "Days counted"],
  cofailure_window_events: ["Co-failures", "Failed runs counted"],
  cofailure_min_joint: ["Co-failures", "Fewest joint failures"],
  cofailure_min_ratio: ["Co-failures", "Smallest joint share"],

  pull_request_audits: ["Audits", "Audits of pull requests"],
  audit_p0_paths: ["Audits", "P0 files"],
  audit_p1_paths: ["Audits", "P1 files"],
  audit_p2_paths: ["Audits", "P2 files"],
  audit_p3_paths: ["Audits", "P3 files"],

  stacked_pr: ["Large changes", "Stacked pull requests"],
  stacked_pr_loc: ["Large changes", "Limit in lines"],
  stacked_pr_files: ["Large changes", "Limit in files"],
  stacked_pr_max_layers: ["Large changes", "Tallest stack"],

  max_wave_tasks: ["Dispatch", "Tasks in a wave"],
  batch_pause_every: ["Dispatch", "Waves between pauses"],
  run_budget_dispatches: ["Dispatch", "Budget"],
  tdd_loop_max: ["Dispatch", "Tries for a task"],
  security_review: ["Dispatch", "Security review"],
  gotchas_max: ["Dispatch", "Gotchas in use"],
  rubric_bands_override: ["Dispatch", "Your own bands"],
  opus5_only: ["Dispatch", "Three-band preset"],
};
