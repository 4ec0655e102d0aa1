import {
  Bot,
  Check,
  CircleAlert,
  Flag,
  GitCommitHorizontal,
  Lightbulb,
  ListChecks,
  Play,
  Reply,
  Settings,
  Shield,
  Sigma,
  X,
} from "lucide-react";
import type { DispatchEvent } from "@/lib/engines/dispatch/model";
import type { TraceLine } from "@/lib/services/dispatch/view-types";
import type { Mark } from "../ui/badge";

const KINDS: Record<TraceLine["kind"], Mark> = {
  settings: ["Settings", "neutral", Settings],
  scores: ["Scores", "neutral", Sigma],
  gate: ["Gate", "neutral", ListChecks],
  forecast: ["Forecast", "neutral", Play],
  phase: ["Phase", "neutral", Check],
  question: ["Question", "warn", CircleAlert],
  answer: ["Answer", "accent", Reply],
  gotcha: ["Gotcha", "accent", Lightbulb],
  end: ["End", "neutral", Flag],
};

const EVENTS: Partial<Record<DispatchEvent["type"], Mark>> = {
  worked: ["Work", "neutral", Bot],
  red: ["Red, as required", "neutral", X],
  green: ["Green", "good", Check],
  missed: ["Missed", "bad", X],
  failed: ["Failed", "bad", X],
  reviewed: ["Security review", "neutral", Shield],
  committed: ["Commit", "neutral", GitCommitHorizontal],
};

export const LINE_KINDS = Object.fromEntries(Object.entries(KINDS).map(([kind, [label]]) => [kind, label]));

/** A phase is named by what it came to. */
export function markOfLine({ kind, detail }: TraceLine): Mark {
  const event = kind === "phase" ? (detail as DispatchEvent | null) : null;
  if (event?.type === "missed" && event.setback.cause === "still_red") return ["Still red", "bad", X];
  return (event && EVENTS[event.type]) ?? KINDS[kind];
}
