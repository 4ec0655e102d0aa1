import type { TaskPlan } from "@/lib/formats/task-plan/model";
import { GATES, type GateName, type GateResult } from "../model";
import { coverage } from "./coverage";
import { disposition } from "./disposition";
import { evidence } from "./evidence";
import { facets } from "./facets";
import { graph } from "./graph";
import { grounding } from "./grounding";
import type { Outcome } from "./outcome";
import type { Survey } from "./survey";
import { tddCollision } from "./tdd-collision";

const CHECKS: Record<GateName, (plan: TaskPlan, survey: Survey) => Outcome> = {
  grounding,
  coverage,
  graph,
  "tdd-collision": tddCollision,
  disposition,
  facets,
  evidence,
};

/** The survey must be of this plan: a quotation or a `covered_by` that it has not read is a miss. */
export const runGates = (plan: TaskPlan, survey: Survey): GateResult[] =>
  GATES.map((gate) => {
    const outcome = CHECKS[gate](plan, survey);
    if ("skipped" in outcome) return { gate, verdict: "skipped", reason: outcome.skipped, misses: [], notes: [] };
    const misses = outcome.misses.map((miss) => ({ gate, ...miss }));
    return { gate, verdict: misses.length > 0 ? "bounce" : "pass", reason: null, misses, notes: outcome.notes ?? [] };
  });
