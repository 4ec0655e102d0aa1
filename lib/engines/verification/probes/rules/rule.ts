import type { Category, Priority, Promises } from "@/lib/formats/verification/model";
import type { Driven } from "../model";
import type { Trial } from "../trial";

/** One way to try to break a good request or command. List a new one in `index.ts`. */
export interface Rule {
  id: string;
  category: Category;
  priority: Priority;
  expected: string;
  whyNeeded: string;
  /** `good` may still hold `${name}` for saved values. */
  appliesTo(good: Driven, promises: Promises): boolean;
  /** The step to probe in the good one's place. */
  adapt?(good: Driven, promises: Promises): Driven;
  /** Reports to the trial, or throws `Untellable`. It may resolve to a line on what it saw. */
  run(trial: Trial): Promise<string | undefined>;
}
