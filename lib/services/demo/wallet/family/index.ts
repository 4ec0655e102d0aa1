import { FAMILY_PASSES, TRANSFERS } from "./code";
import { claimOf, PLANNED } from "./tasks";

/** An agent's work on two tasks, oldest first: it did the first, and only claims the second. CI has run none of it. */
export const FAMILY_COMMITS = [
  { message: "Plan the family wallet", files: PLANNED },
  { message: "task_01: Send credit to another rider", files: { ...TRANSFERS, ...claimOf("task_01", []) } },
  { message: "task_02: Sell a family day pass", files: { ...FAMILY_PASSES, ...claimOf("task_02", ["task_01"]) } },
];
