import { messageOf } from "@/lib/formats/problem";
import type { TestPlace } from "@/lib/formats/test-code/place";
import type { Observation, Review, ReviewName } from "../plan";

export type Route = NonNullable<Review["route"]>;
export type Findings = Partial<Pick<Review, "status" | "cause">> & { sections?: Record<string, Observation[]> };

export const REVIEW_LABELS: Record<ReviewName, string> = {
  value: "value",
  "api-security": "API and security",
  maintainability: "maintainability",
};

export const observe = (text: string, tests: TestPlace[] = []): Observation => ({ text, tests, quote: null });

/** One review's failure is its own status, and leaves the others standing. */
export function conduct(name: ReviewName, route: Route | null, find: () => Findings): Review {
  const review = { name, route, sources: [], by: "Winnow" };
  try {
    const { status = "PASS", cause = null, sections = {} } = find();
    const filled = Object.entries(sections).filter(([, observations]) => observations.length > 0);
    return { ...review, status, cause, sections: filled.map(([title, observations]) => ({ title, observations })) };
  } catch (error) {
    return { ...review, status: "ERROR", cause: messageOf(error), sections: [] };
  }
}
