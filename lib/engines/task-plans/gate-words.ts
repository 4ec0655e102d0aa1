import type { GateName } from "./model";

export const GATE_WORDS: Record<GateName, { label: string; checks: string }> = {
  grounding: { label: "Paths", checks: "Each declared file exists, or is said to be new" },
  coverage: { label: "Requirements", checks: "Each one has a task, or is descoped" },
  graph: { label: "Order", checks: "No cycle, and tasks on one file wait for each other" },
  "tdd-collision": { label: "Test files", checks: "No two tasks write the same one" },
  disposition: { label: "Test claims", checks: "Each task has a test, or a sound reason for none" },
  facets: { label: "Facets", checks: "What the scores rest on is well formed" },
  evidence: { label: "Quotations", checks: "The spec is closed, and quotes the code truly" },
};
