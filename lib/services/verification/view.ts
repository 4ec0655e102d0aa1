import { authorize, type WorkspaceContext } from "../context";
import { verificationRowOf } from "./list";
import { requireVerification, stateOf } from "./store";
import type { Fixer, VerificationView } from "./view-types";

export async function viewVerification(ctx: WorkspaceContext, number: number | string): Promise<VerificationView> {
  authorize(ctx, "read");
  const stored = await requireVerification(ctx, number);
  const { request, cycleBranch, approvedBy, postedAt } = stored;
  return {
    ...verificationRowOf(stored),
    ...{ request, cycleBranch, approvedBy, postedAt },
    fixer: stored.fixer as Fixer,
    state: stateOf(stored),
  };
}
