import {
  Check,
  CircleAlert,
  CircleDashed,
  CirclePause,
  CirclePlay,
  Lock,
  type LucideIcon,
  Minus,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import type { DispatchStatus, TaskView } from "@/lib/services/dispatch/view-types";
import { Badge, type Tone } from "../ui/badge";

export type Mark = readonly [label: string, tone: Tone, icon: LucideIcon];

export const TASK_MARKS: Record<TaskView["status"], Mark> = {
  waiting: ["To do", "neutral", CircleDashed],
  running: ["Running", "accent", CirclePlay],
  asking: ["Needs you", "warn", CircleAlert],
  failed: ["Failed", "bad", X],
  done: ["Done", "good", Check],
  skipped: ["Skipped", "neutral", Minus],
  held: ["Held", "neutral", Lock],
};

export const DISPATCH_MARKS: Record<DispatchStatus, Mark> = {
  queued: ["Queued", "neutral", CircleDashed],
  running: ["Running", "accent", CirclePlay],
  blocked: ["Paused", "warn", CirclePause],
  finished: ["Finished", "good", Check],
  cancelled: ["Cancelled", "neutral", X],
};

export function MarkBadge({ mark: [label, tone, icon], subject }: { mark: Mark; subject?: string }): ReactNode {
  return (
    <Badge tone={tone} icon={icon}>
      {subject ? `${subject} ${label.toLowerCase()}` : label}
    </Badge>
  );
}
