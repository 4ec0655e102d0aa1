import type { VerificationView } from "@/lib/services/verification/view-types";
import type { ActionResult } from "../ui/use-action";

/** The server's actions, bound to one cycle. */
export interface CycleActions {
  cancel(): Promise<ActionResult>;
  approve(head: string): Promise<ActionResult>;
  runAgain(): Promise<ActionResult>;
  declareFix(): Promise<ActionResult>;
  endWithoutFix(): Promise<ActionResult>;
  judge(scenario: string, hasPassed: boolean, note: string): Promise<ActionResult>;
  addProbes(yaml: string): Promise<ActionResult>;
  post(): Promise<ActionResult>;
}

export interface Steering {
  base: string;
  cycle: VerificationView;
  /** Null for a viewer. */
  actions: CycleActions | null;
}
