import { forecastOf } from "@/lib/engines/dispatch/forecast";
import { heldUnits } from "@/lib/engines/dispatch/machine";
import { CHOICE_LABELS, type Progress, type Standing } from "@/lib/engines/dispatch/model";
import { choicesOf, detailsOf, wordingOf } from "@/lib/engines/dispatch/questions";
import { denial } from "@/lib/engines/review/permissions";
import { authorize, type WorkspaceContext } from "../context";
import { checkpointOf, ofProposal, termsOf } from "./store";
import type { Asking, DispatchStatus, DispatchView, TaskView, WavesView } from "./view-types";

function askingOf(progress: Progress): Asking | null {
  const { question, asked: number } = progress;
  const choices = choicesOf(progress).map((choice) => ({ choice, label: CHOICE_LABELS[choice] }));
  return question && { number, question, text: wordingOf(question), details: detailsOf(question), choices };
}

function tasksOf(progress: Progress, status: DispatchStatus): TaskView[] {
  const held = heldUnits(progress);
  const waveOf = new Map(progress.waves.flatMap((ids, index) => ids.map((id) => [id, index + 1])));
  const statusOf = (unit: Standing): TaskView["status"] => {
    if (unit.status !== "active") return held.has(unit.id) ? "held" : unit.status;
    if (status === "cancelled") return "waiting";
    if (!progress.question) return "running";
    return progress.question.kind === "failed" ? "failed" : "asking";
  };
  return progress.units.map((unit) => ({
    ...unit,
    ...{ status: statusOf(unit), wave: waveOf.get(unit.id) ?? 0, heldBy: held.get(unit.id) ?? null },
  }));
}

export function viewWaves(progress: Progress): WavesView {
  const { units, waves, rules, dispatched } = progress;
  return { waves, rules, dispatched, tasks: tasksOf(progress, "running"), forecast: forecastOf(units, waves, rules) };
}

/** Null until the plan is dispatched. A token that can start one can follow it. */
export async function viewDispatch(ctx: WorkspaceContext, number: string | number): Promise<DispatchView | null> {
  if (denial(ctx.grant, "draft")) authorize(ctx, "read");
  const row = await ctx.db.dispatch.findFirst({ where: ofProposal(ctx, number) });
  if (!row) return null;
  const { repository, branch, base, forecast, table } = termsOf(row);
  const { progress, head, pullRequest } = checkpointOf(row);
  const { rules, waves, dispatched } = progress;
  const status = row.status as DispatchStatus;
  return {
    ...{ status, progress: row.progress, startedBy: row.startedBy, startedAt: row.startedAt },
    ...{ repository, branch, base, head, pullRequest, forecast, dispatched, rules, table, waves },
    tasks: tasksOf(progress, status),
    asking: status === "blocked" ? askingOf(progress) : null,
  };
}
