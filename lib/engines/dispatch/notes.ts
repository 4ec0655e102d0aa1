import { plural } from "@/lib/formats/text";
import type { Forecast } from "./forecast";
import { activeUnit } from "./machine";
import { CHOICE_LABELS, type Choice, type DispatchEvent, type Progress } from "./model";
import { wordingOf } from "./questions";

/** A line of the trace. */
export interface Note {
  kind: "settings" | "scores" | "gate" | "forecast" | "phase" | "question" | "answer" | "gotcha" | "end";
  summary: string;
  unit?: string | null;
  logId?: string | null;
  detail?: unknown;
}

/** An event, with what the trace is to say of it. A setback and a question speak for themselves. */
export type Told = DispatchEvent & { summary?: string; logId?: string | null };

export const forecastNote = (forecast: Forecast, waves: string[][]): Note => ({
  kind: "forecast",
  summary: `Began a dispatch, forecasting ${plural(forecast.dispatches, "dispatch", "dispatches")} in ${plural(waves.length, "wave")}`,
  detail: { ...forecast, waves },
});

export function questionNotes(after: Progress, askedBefore: number): Note[] {
  const { question, asked } = after;
  if (!question || asked === askedBefore) return [];
  return [{ kind: "question", unit: activeUnit(after)?.id, summary: wordingOf(question), detail: question }];
}

export function stepNotes(before: Progress, told: Told, after: Progress): Note[] {
  const { summary = "", logId, ...event } = told;
  const unit = activeUnit(before);
  const said = "setback" in event ? { summary: event.setback.message, logId: event.setback.logId } : { summary, logId };
  const detail = { phase: unit?.phase, wave: before.wave + 1, ...event };
  const own: Note[] = event.type === "asked" ? [] : [{ kind: "phase", unit: unit?.id, ...said, detail }];
  return [...own, ...questionNotes(after, before.asked)];
}

export const answerNotes = (before: Progress, choice: Choice, after: Progress): Note[] => [
  { kind: "answer", unit: activeUnit(before)?.id, summary: CHOICE_LABELS[choice], detail: { choice } },
  ...questionNotes(after, before.asked),
];
