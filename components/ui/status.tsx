import {
  Ban,
  Check,
  CircleAlert,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CirclePlay,
  CloudLightning,
  Copy,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  Lightbulb,
  Link2,
  Minus,
  Repeat,
  ShieldAlert,
  ShieldOff,
  Split,
  Undo2,
  Unlink,
  Unplug,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import { type Mark, MarkBadge } from "./badge";

/** Every state has one wording, colour and shape, wherever it is shown. */
export const STATUSES = {
  undecided: ["To decide", "accent", CircleDot],
  proposed: ["Proposed", "accent", CircleDot],
  suggested: ["Suggested", "neutral", Lightbulb],
  accepted: ["Accepted", "good", Check],
  rejected: ["Rejected", "neutral", X],
  kept: ["Kept", "neutral", Check],
  refused: ["Refused", "bad", Ban],

  draft: ["Drafting", "neutral", CircleDashed],
  in_review: ["In review", "accent", CircleDot],
  approved: ["Approved", "good", Check],
  applying: ["Delivering", "accent", CircleDashed],
  pr_open: ["Pull request open", "accent", GitPullRequest],
  merged: ["Merged, needs event", "warn", GitMerge],
  emitted: ["Event recorded", "good", Check],
  no_event: ["Finished, no event", "neutral", Check],
  needs_input: ["Needs input", "warn", CircleAlert],
  stale: ["Needs a new look", "warn", CircleAlert],
  declined: ["Declined", "neutral", X],
  failed: ["Failed", "bad", X],

  queued: ["Queued", "neutral", CircleDashed],
  running: ["Running", "accent", CirclePlay],
  needs_approval: ["Needs approval", "warn", CircleAlert],
  stopped: ["Stopped", "bad", CircleAlert],
  cancelled: ["Cancelled", "neutral", X],

  open: ["Open", "accent", GitPullRequest],
  closed: ["Closed", "neutral", GitPullRequestClosed],
  landed: ["Merged", "good", GitMerge],

  traced: ["Traced", "neutral", Link2],
  untraced: ["Untraced", "neutral", CircleDashed],
  orphan: ["Criterion removed", "warn", Unlink],
  unknown: ["Criteria unread", "neutral", CircleHelp],
  protected: ["Open regression", "bad", ShieldAlert],

  passed: ["Passed", "good", Check],
  flaky: ["Passed on a retry", "warn", Repeat],
  skipped: ["Skipped", "neutral", Minus],
  run_broken: ["Broken run", "bad", Unplug],
  no_tests: ["No test ran", "warn", CircleDashed],
  flaky_suspect: ["Flaky suspect", "warn", Repeat],
  broken: ["Broken", "bad", Unplug],
  failing: ["Failing", "bad", X],
  passing: ["Passing", "good", Check],
  unmatched: ["Unknown", "neutral", CircleHelp],
  never_failed: ["Never failed", "neutral", Check],

  new: ["New", "accent", CircleDot],
  diagnosed: ["Cause picked", "neutral", Lightbulb],
  quarantined: ["Quarantined", "neutral", ShieldOff],
  owner_due: ["Needs an owner", "warn", CircleHelp],
  owner_overdue: ["Owner overdue", "bad", CircleAlert],
  abandoned: ["No owner for a sprint", "bad", CircleAlert],
  past_date: ["Past its date", "bad", CircleAlert],
  ready_to_return: ["Ready to return", "good", Undo2],
  lifted: ["Lifted early", "neutral", Undo2],
  returned: ["Returned", "good", Check],
  removed: ["Removed", "neutral", X],
  left_code: ["Left the code", "neutral", X],
  joined: ["Joined to another", "neutral", GitMerge],

  outage: ["Outage", "neutral", CloudLightning],
  shared_cause: ["Shared cause", "warn", Link2],
  redundant: ["Likely redundant", "accent", Copy],
  also_apart: ["Together, but also apart", "neutral", Split],
} as const satisfies Record<string, Mark>;

export type StatusName = keyof typeof STATUSES;

export function Status({ of }: { of: StatusName }): ReactNode {
  return <MarkBadge mark={STATUSES[of]} />;
}

export const statusOptions = (...names: StatusName[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, STATUSES[name][0]]));
