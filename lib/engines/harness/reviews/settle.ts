import { anyOf, inWords, TOPICS, topicsIn } from "../high-value/words";
import type { Observation, Review } from "../plan";
import { observe, REVIEW_LABELS } from "./review";

const MATTERS = [...Object.keys(TOPICS), "helper", "fixture", "mock"].map((name) =>
  anyOf(`${name.replace(/s$/, "")}s?`),
);
const PATH = /(?<![\w./-])[\w./-]+\.\w{2,4}\b/g;

function mattersIn(text: string): unknown[] {
  const prose = text.replace(PATH, "");
  const words = `${inWords(prose)} ${topicsIn(text).join(" ")}`;
  return [...(text.match(PATH) ?? []), ...MATTERS.filter((matter) => matter.test(words))];
}

/** Both name one file, one topic, or one of helpers, fixtures and mocks. */
function concerns(reason: string, cause: string): boolean {
  const blocked = mattersIn(cause);
  return mattersIn(reason).some((matter) => blocked.includes(matter));
}

function questionOf({ name, status, cause }: Review): string {
  if (status === "NEEDS_CLARIFICATION" && cause) return cause;
  const what = status === "ERROR" ? "failed" : "is blocked";
  return `The ${REVIEW_LABELS[name]} review ${what}: ${cause} Should the plan go on without it?`;
}

/**
 * What unfinished reviews leave: remaining risks, and the first thing that a person must answer. A value review that
 * passed has rated every behaviour, since a behaviour is listed only with its rating.
 */
export function settleReviews(reviews: Review[]): { risks: Observation[]; question: string | null } {
  const hasValuePassed = reviews.some(({ name, status }) => name === "value" && status === "PASS");
  const isMereRisk = ({ status, route, cause }: Review): boolean =>
    status === "BLOCKED" && hasValuePassed && route?.need === "optional" && !concerns(route.reason, cause ?? "");
  const unfinished = reviews.filter(({ status }) => status !== "PASS" && status !== "NOT_APPLICABLE");
  const pending = unfinished.find((review) => !isMereRisk(review));
  return {
    risks: unfinished
      .filter(isMereRisk)
      .map(({ name, cause }) => observe(`The optional ${REVIEW_LABELS[name]} review is blocked: ${cause}`)),
    question: pending ? questionOf(pending) : null,
  };
}
