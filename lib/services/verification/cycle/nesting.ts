import type { Workbench } from "@/lib/adapters/commands/workbench";
import { ServiceError } from "../../errors";

const INSIDE_A_CYCLE = "WINNOW_VERIFYING";

/** Whatever runs there, and all that it starts, can tell that it is inside a cycle. */
export const markedAsCycle = (bench: Workbench): Workbench => ({
  ...bench,
  run: (command) => bench.run({ ...command, env: { ...command.env, [INSIDE_A_CYCLE]: "1" } }),
});

export function refuseNesting(): void {
  if (process.env[INSIDE_A_CYCLE]) throw new ServiceError("conflict", "A verification cannot start inside another.");
}
