import { fromJson } from "@/lib/adapters/database/client";
import { commitFiles } from "@/lib/adapters/git/commit";
import { patchBetween } from "@/lib/adapters/git/patch";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { requireCommit } from "../workspaces/require-commit";
import { appliedOf, restoreEdit } from "./applied";
import { kindOf } from "./kinds";
import { loadProposal } from "./store";
import { requireTarget } from "./target";

/** For `git apply`: the bytes that were validated, or else the accepted items as they stand. */
export async function getPatch(ctx: WorkspaceContext, number: string | number): Promise<Buffer> {
  authorize(ctx, "read");
  const proposal = await loadProposal(ctx.db, ctx, number);
  const applied = appliedOf(proposal);
  const edits = applied
    ? (applied.layers.at(-1)?.edits ?? []).map(restoreEdit)
    : kindOf(proposal).assess(proposal).edits;
  const commit = applied?.base ?? fromJson<Record<string, string>>(proposal.base)[proposal.target];
  if (!commit || edits.length === 0) throw new ServiceError("blocked", "This proposal changes no file, so far.");
  const base = await requireCommit(ctx, { repository: await requireTarget(ctx, proposal), commit });
  // With a fixed date, asking again adds no object to the mirror.
  const head = await commitFiles(base.gitDir, commit, edits, { message: "Patch", date: proposal.createdAt });
  return patchBetween(base, head);
}
