import { z } from "zod";
import { mergeLocalPullRequest, syncPullRequest, toPullRequest } from "@/lib/adapters/forge/local/pull-requests";
import { messageOf } from "@/lib/formats/problem";
import { authorize, requireUser, type WorkspaceContext } from "../context";
import { noteClose, noteMerge } from "../delivery/follow";
import { mergeLock, recheckPullRequest } from "../delivery/watch";
import { parseInput, ServiceError } from "../errors";
import { asNumber } from "../fields";
import { forgeOf, localForgeOptions, requireRepository } from "../workspaces/repositories";
import { findLocalPullRequest } from "./threads";

const mergeInput = z.object({ method: z.enum(["merge", "squash"]), headCommit: z.string() });

const blocked = (error: unknown): never => {
  throw new ServiceError("blocked", `The pull request was not merged. ${messageOf(error)}`);
};

/** Merges the commit that the person was shown, after checking the refusals once more. */
export async function mergePullRequest(
  ctx: WorkspaceContext,
  number: string | number,
  input: unknown,
): Promise<{ deliveryId: string }> {
  authorize(ctx, "merge");
  const { name, email } = requireUser(ctx);
  const { method, headCommit } = parseInput(mergeInput, input);
  const repository = await requireRepository(ctx, "specs");
  const options = localForgeOptions(ctx, repository);

  return ctx.locks.withLock(mergeLock(ctx, asNumber(number)), async () => {
    const thread = await syncPullRequest(options, await findLocalPullRequest(ctx, number)).catch(blocked);
    if (thread.state === "closed") throw new ServiceError("conflict", "This pull request is closed.");
    if (thread.state === "open") {
      if (thread.headCommit !== headCommit)
        throw new ServiceError("conflict", "The branch has new commits. Look at them, then merge.");
      const objection = await recheckPullRequest(ctx, forgeOf(ctx, repository), toPullRequest(thread));
      if (objection) blocked(`Winnow refuses ${objection}.`);
      await mergeLocalPullRequest(options, thread, method, { name, email }).catch(blocked);
    }
    return { deliveryId: (await noteMerge(ctx, toPullRequest(await findLocalPullRequest(ctx, number)))).id };
  });
}

export async function closePullRequest(ctx: WorkspaceContext, number: string | number): Promise<void> {
  authorize(ctx, "merge");
  await ctx.locks.withLock(mergeLock(ctx, asNumber(number)), async () => {
    const thread = await findLocalPullRequest(ctx, number);
    if (thread.state !== "open") throw new ServiceError("conflict", `This pull request is already ${thread.state}.`);
    await ctx.db.localThread.update({ where: { id: thread.id }, data: { state: "closed", closedBy: ctx.actor.name } });
    await noteClose(ctx, toPullRequest(thread));
  });
}
