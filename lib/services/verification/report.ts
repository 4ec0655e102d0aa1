import type { Verification } from "@/lib/adapters/database/client";
import { isFinished } from "@/lib/engines/verification/machine";
import type { CycleState } from "@/lib/engines/verification/model";
import { reportOf } from "@/lib/engines/verification/report";
import { shortCommit } from "@/lib/formats/ids";
import { messageOf } from "@/lib/formats/problem";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { repositoryNamed } from "../proposals/target";
import { forgeOf } from "../workspaces/repositories";
import { recordOnVerification, requireVerification, stateOf, verificationUrl } from "./store";

/** The same for every verification, so that a pull request has one comment, with the report that was posted last. */
const MARKER = "verification";
/** For the marker, which the forge adds. */
const SPARE_CHARACTERS = 100;

function finishedState(stored: Verification): CycleState {
  const state = stateOf(stored);
  if (state && isFinished(state)) return state;
  throw new ServiceError("blocked", "This verification has no report, because its cycle has not finished.");
}

/** As Markdown, whole. */
export async function exportReport(ctx: WorkspaceContext, number: number | string): Promise<string> {
  authorize(ctx, "read");
  return reportOf(finishedState(await requireVerification(ctx, number)), Infinity);
}

/** The verdict is about the cycle's last commit, which a pull request does not have until someone merges the fixes. */
function leadOf(ctx: WorkspaceContext, { number, head, cycleBranch }: Verification, state: CycleState): string {
  const lead = `[Verification ${number}](${verificationUrl(ctx, number)}) of ${shortCommit(head)}.`;
  if (!state.fixes.some(({ outcome }) => outcome === "kept")) return lead;
  return `${lead} **The verdict counts on fixes that are only on \`${cycleBranch}\`.** Merge that branch into this one.`;
}

/** Gives the number of the pull request. */
export async function postReport(ctx: WorkspaceContext, number: number | string): Promise<number> {
  authorize(ctx, "verify");
  const stored = await requireVerification(ctx, number);
  const { id, pullRequest } = stored;
  const state = finishedState(stored);
  if (!stored.verdict) throw new ServiceError("blocked", "This verification ended without a verdict to post.");
  if (!pullRequest) throw new ServiceError("blocked", `${stored.branch} had no open pull request to post to.`);
  const repository = await repositoryNamed(ctx, stored.repository);
  const forge = forgeOf(ctx, repository);
  const lead = `${leadOf(ctx, stored, state)}\n\n`;
  const body = lead + reportOf(state, forge.bodyLimit - lead.length - SPARE_CHARACTERS);
  await ctx.locks.withLock(`verification report ${repository.id} ${pullRequest}`, async () => {
    await forge.ensurePullRequestComment(pullRequest, MARKER, body).catch((cause: unknown) => {
      throw new ServiceError("blocked", `The report could not be posted: ${messageOf(cause)}`);
    });
    await ctx.db.$transaction(async (tx) => {
      await tx.verification.updateMany({ where: { id }, data: { postedAt: ctx.now() } });
      const summary = `Posted the report of verification ${stored.number} to pull request #${pullRequest}`;
      await recordOnVerification(tx, ctx, stored, { action: "posted", summary });
    });
  });
  return pullRequest;
}
