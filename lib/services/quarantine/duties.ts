import type { KnownTest } from "@/lib/engines/health/history";
import { ownerDueAt } from "@/lib/engines/health/quarantine";
import type { WorkspaceContext } from "../context";
import { openQuarantines } from "./store";
import { listNewSuspects } from "./suspects";
import { type QuarantineView, viewsOf } from "./view";

export interface PressingQuarantine extends Pick<QuarantineView, "test" | "state" | "startedAt"> {
  /** What a person should know, in one sentence. */
  need: string;
}

export interface FlakyDuties {
  /** The most pressing first. */
  quarantines: PressingQuarantine[];
  newSuspects: KnownTest[];
}

const minuteOf = (time: Date): string => `${time.toISOString().slice(0, 16).replace("T", " ")} UTC`;

/** In the order of how pressing they are. */
const NEEDS: Partial<Record<QuarantineView["state"], (view: QuarantineView) => string>> = {
  past_date: ({ ownerName, fixBy }) => `It was ${ownerName ? `${ownerName}'s to fix` : "to be fixed"} by ${fixBy}.`,
  abandoned: () => "It has been in quarantine for a sprint, and nobody owns it.",
  owner_overdue: ({ startedAt }) => `Its quarantine needed an owner by ${minuteOf(ownerDueAt(startedAt))}.`,
  owner_due: ({ startedAt }) => `Its quarantine needs an owner by ${minuteOf(ownerDueAt(startedAt))}.`,
  ready_to_return: ({ cleanRuns }) => `It has had ${cleanRuns.length} clean runs in a row.`,
};

export async function listPressingQuarantines(ctx: WorkspaceContext): Promise<PressingQuarantine[]> {
  const views = await viewsOf(ctx, await openQuarantines(ctx));
  return Object.entries(NEEDS).flatMap(([state, needOf]) =>
    views.filter((view) => view.state === state).map((view) => ({ ...view, need: needOf(view) })),
  );
}

export async function getFlakyDuties(ctx: WorkspaceContext): Promise<FlakyDuties> {
  return { quarantines: await listPressingQuarantines(ctx), newSuspects: await listNewSuspects(ctx) };
}
