import { Check, CircleAlert, CircleDashed, CirclePause, Lock, Minus, X } from "lucide-react";
import type { DispatchStatus, TaskView } from "@/lib/services/dispatch/view-types";
import type { Mark } from "../ui/badge";
import { STATUSES } from "../ui/status";

export const TASK_MARKS: Record<TaskView["status"], Mark> = {
  waiting: ["To do", "neutral", CircleDashed],
  running: STATUSES.running,
  asking: ["Needs you", "warn", CircleAlert],
  failed: ["Failed", "bad", X],
  done: ["Done", "good", Check],
  skipped: ["Skipped", "neutral", Minus],
  held: ["Held", "neutral", Lock],
};

export const DISPATCH_MARKS: Record<DispatchStatus, Mark> = {
  queued: STATUSES.queued,
  running: STATUSES.running,
  blocked: ["Paused", "warn", CirclePause],
  finished: ["Finished", "good", Check],
  cancelled: STATUSES.cancelled,
};
