import type { ActionResult } from "../ui/use-action";

type Action = () => Promise<ActionResult>;

/** Each returns a server action, bound to a test or a diagnosis. */
export interface DiagnosisActions {
  diagnose(test: number): Action;
  pickCause(test: number): (form: FormData) => Promise<ActionResult>;
  cancel(id: string): Action;
  approve(id: string): Action;
  moveToDefaultBranch(id: string): Action;
  bisect(id: string): Action;
}
