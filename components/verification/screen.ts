import type { CycleState } from "@/lib/engines/verification/model";

/** What each part of a cycle's page is given. */
export interface CycleScreen {
  base: string;
  number: number;
  state: CycleState;
}
