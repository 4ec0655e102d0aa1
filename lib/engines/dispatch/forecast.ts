import { RISK_FLOOR } from "../task-plans/score";
import type { Rules, Unit } from "./model";

export interface Forecast {
  /** One for each unit, and one for each security review that is certain. The budget is compared with this. */
  dispatches: number;
  /** If every try were used and every offered review were wanted. */
  atMost: number;
  reviews: number;
  pauses: number;
  budget: number;
  isOverBudget: boolean;
}

export const mayBeReviewed = ({ score, hasRisk = false }: Unit, { securityReview }: Rules): boolean =>
  securityReview !== "off" && (hasRisk || score >= RISK_FLOOR);

export const endsBatch = (wavesDone: number, { pauseEvery }: Rules): boolean =>
  pauseEvery > 0 && wavesDone % pauseEvery === 0;

/** `units` are those that are still to do. */
export function forecastOf(units: Unit[], waves: string[][], rules: Rules): Forecast {
  const { budget, mostTries, securityReview } = rules;
  const reviewable = units.filter((unit) => mayBeReviewed(unit, rules)).length;
  const reviews = securityReview === "on" ? reviewable : 0;
  const repairs = units.filter(({ proof }) => proof !== "none").length * (mostTries - 1);
  const ids = new Set(units.map(({ id }) => id));
  const hasWork = waves.map((wave) => wave.some((id) => ids.has(id)));
  const [first, last] = [hasWork.indexOf(true), hasWork.lastIndexOf(true)];
  const dispatches = units.length + reviews;
  return {
    ...{ dispatches, reviews, budget },
    atMost: units.length + reviewable + repairs,
    pauses: waves.filter((_, index) => index >= first && index < last && endsBatch(index + 1, rules)).length,
    isOverBudget: budget > 0 && dispatches > budget,
  };
}
