import { Check, CircleAlert, Flag, Minus } from "lucide-react";
import { plural } from "@/lib/formats/text";
import type { ReviewItem, ReviewView } from "@/lib/services/proposals/view";
import type {
  PlanCommand,
  PlanItemDetail,
  ReviewedGate,
  ReviewedMiss,
  TaskPlanOverview,
} from "@/lib/services/task-plans/view";
import { canSteer } from "../harness/review/commands";
import type { PanelProps } from "../review/kind-panel";
import type { Reply, Review } from "../review/use-review";
import type { GraphTask } from "./plan-graph";

export type Mark = NonNullable<GraphTask["mark"]>;
type WithoutVersion<Command> = Command extends unknown ? Omit<Command, "version"> : never;

/** A drafted plan as it is on screen, and what can be done to it. */
export interface PlanReview extends TaskPlanOverview {
  canEdit: boolean;
  isSaving: boolean;
  /** Names the version that this object shows, so that a colleague's change since is never overwritten. */
  send(command: WithoutVersion<PlanCommand>): Promise<Reply>;
}

export interface PlanProps extends Pick<PanelProps, "base"> {
  shown: PlanReview;
  openTask(id: string): void;
}

export const detailOf = (item: ReviewItem): PlanItemDetail => item.detail as PlanItemDetail;
export const overviewOf = (view: ReviewView): TaskPlanOverview => view.overview as TaskPlanOverview;

export function planReviewOf({ view, isSaving, send }: Review): PlanReview {
  const overview = overviewOf(view);
  return {
    ...overview,
    canEdit: canSteer(view),
    isSaving,
    send: (command) => send({ type: "task_plan", command: { ...command, version: overview.version } }),
  };
}

export function planPropsOf({ base, review, goTo }: PanelProps): PlanProps {
  const shown = planReviewOf(review);
  return { base, shown, openTask: (id) => goTo(shown.fingerprints[id] ?? id) };
}

export function markOfMisses(misses: ReviewedMiss[]): Mark | undefined {
  const open = misses.filter(({ isFlagged }) => !isFlagged).length;
  if (open > 0) return [plural(open, "miss", "misses"), "bad", CircleAlert];
  return misses.length > 0 ? [`${misses.length} flagged`, "warn", Flag] : undefined;
}

export const markOfGate = ({ verdict, misses }: ReviewedGate): Mark =>
  markOfMisses(misses) ?? (verdict === "skipped" ? ["Skipped", "neutral", Minus] : ["Passed", "good", Check]);
