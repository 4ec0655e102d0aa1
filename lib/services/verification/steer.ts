import { z } from "zod";
import type { Verification } from "@/lib/adapters/database/client";
import { isAncestor } from "@/lib/adapters/git/history";
import { advance } from "@/lib/engines/verification/machine";
import type { CycleState } from "@/lib/engines/verification/model";
import { addScenarios, cancelCycle, takeFix, takeJudgement } from "@/lib/engines/verification/steer";
import { shortCommit } from "@/lib/formats/ids";
import { plural } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { asNumber, textField } from "../fields";
import { repositoryNamed } from "../proposals/target";
import { fetchDefaultBranch, mirrorOf } from "../workspaces/repositories";
import { allowed, requireProbes, requireRequest } from "./reading";
import { type Started, startLike } from "./start";
import {
  type Changes,
  columnsOf,
  type Entry,
  isUnfinished,
  probesOf,
  QUEUED,
  recordOnVerification,
  requireVerification,
  stateOf,
  verificationUrl,
} from "./store";

type Which = number | string;

interface Turn extends Omit<Entry, "summary"> {
  data: Changes;
  /** "verification 7" follows. */
  did: string;
}

const MOST_TRIES = 3;

/** Decides again if a worker has taken or ended the verification in the meantime. People take turns. */
async function steer(
  ctx: WorkspaceContext,
  number: Which,
  decide: (stored: Verification) => Turn | Promise<Turn>,
): Promise<void> {
  const steered = await ctx.locks.withLock(`verification ${ctx.workspace.id} ${asNumber(number)}`, async () => {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const stored = await requireVerification(ctx, number);
      if (!isUnfinished(stored)) throw new ServiceError("conflict", "This verification has already ended.");
      const { data, did, ...entry } = await decide(stored);
      const { id, status, claim } = stored;
      const count = await ctx.db.$transaction(async (tx) => {
        const changes = { ...data, updatedAt: ctx.now() };
        const { count } = await tx.verification.updateMany({ where: { id, status, claim }, data: changes });
        const summary = `${did} verification ${stored.number}`;
        if (count > 0) await recordOnVerification(tx, ctx, stored, { ...entry, summary });
        return count;
      });
      if (count > 0) return { id, status: data.status };
    }
    throw new ServiceError("conflict", "This verification has just moved on. Look at it again.");
  });
  if (steered.status === "queued") await ctx.jobs.send("verification", steered.id);
}

function waitingState(stored: Verification, wanted: "fix" | "judgement"): CycleState {
  const state = stored.status === "waiting" ? stateOf(stored) : null;
  if (state?.waitingFor === wanted) return state;
  throw new ServiceError("conflict", `This verification is not waiting for a ${wanted}.`);
}

const goingOn = (state: CycleState): Changes => ({ ...columnsOf(state), ...(state.waitingFor ? {} : QUEUED) });

/** Lets the cycle run on `head`, the commit that the admin was shown, which is on no branch. */
export async function approveVerification(ctx: WorkspaceContext, number: Which, head: string): Promise<void> {
  authorize(ctx, "administer");
  await steer(ctx, number, (stored) => {
    if (stored.status !== "needs_approval" || stored.head !== head)
      throw new ServiceError("conflict", "This verification is not waiting for approval of that commit.");
    const did = `Approved running commit ${shortCommit(head)}, which is on no branch, for`;
    return { data: { ...QUEUED, approvedBy: ctx.actor.name }, action: "approved", did };
  });
}

/** Its results, evidence and fixes so far stay. */
export async function cancelVerification(ctx: WorkspaceContext, number: Which): Promise<void> {
  authorize(ctx, "verify");
  await steer(ctx, number, (stored) => {
    const state = stateOf(stored);
    const kept = state && columnsOf(allowed(cancelCycle(state, ctx.actor.name, ctx.now())));
    const data = { ...kept, status: "cancelled", progress: null, waitingFor: null };
    return { data, action: "cancelled", did: "Cancelled" };
  });
}

/** A person says that their fix is on the cycle's branch. A slip is refused here, so that it costs none of the five. */
export async function declareFix(ctx: WorkspaceContext, number: Which): Promise<void> {
  authorize(ctx, "review");
  await steer(ctx, number, async (stored) => {
    const state = waitingState(stored, "fix");
    const repository = await repositoryNamed(ctx, stored.repository);
    const { gitDir } = await fetchDefaultBranch(ctx, repository);
    const tip = await mirrorOf(ctx, repository).head(state.branch);
    if (!tip || tip === state.head)
      throw new ServiceError("blocked", `${state.branch} has no new commit. Push the fix to it first.`);
    if (!(await isAncestor(gitDir, state.head, tip)))
      throw new ServiceError(
        "blocked",
        `${state.branch} no longer has ${shortCommit(state.head)}. Put the fix on top of it.`,
      );
    const data = goingOn(allowed(takeFix(state, ctx.actor.name)));
    return { data, action: "fixed", did: `Pushed fix ${state.round} for`, detail: { commit: tip } };
  });
}

/** Unlike cancelling, this gives a verdict: what fails stands against the change. */
export async function endWithoutFix(ctx: WorkspaceContext, number: Which): Promise<void> {
  authorize(ctx, "review");
  await steer(ctx, number, (stored) => {
    const exit = { reason: "no-fixer" as const, message: `${ctx.actor.name} ended it without a fix.` };
    const data = goingOn(advance(waitingState(stored, "fix"), { type: "stopped", exit }, ctx.now()));
    return { data, action: "left_unfixed", did: "Chose to make no fix for" };
  });
}

const judgementInput = z.object({
  scenario: z.string(),
  hasPassed: z.boolean("Say whether it passed."),
  note: textField("The note", 2000).default(""),
});
export type JudgementInput = z.input<typeof judgementInput>;

/** The cycle goes on once every such scenario has been judged. */
export async function judgeScenario(ctx: WorkspaceContext, number: Which, given: JudgementInput): Promise<void> {
  authorize(ctx, "review");
  const judgement = parseInput(judgementInput, given);
  await steer(ctx, number, (stored) => {
    const judged = allowed(takeJudgement(waitingState(stored, "judgement"), { ...judgement, by: ctx.actor.name }));
    const did = `Judged that ${judgement.scenario} ${judgement.hasPassed ? "passed" : "failed"} in`;
    return { data: goingOn(judged), action: "judged", did, detail: judgement };
  });
}

/** `yaml` lists scenarios. They join a cycle that has not begun or waits for a fix; after its end they start another. */
export async function addProbes(ctx: WorkspaceContext, number: Which, yaml: string): Promise<Started> {
  authorize(ctx, "verify");
  const read = (stored: Verification): ReturnType<typeof requireProbes> =>
    requireProbes(yaml, requireRequest(stored.request), [...probesOf(stored), ...(stateOf(stored)?.scenarios ?? [])]);
  const earlier = await requireVerification(ctx, number);
  if (!isUnfinished(earlier)) return startLike(ctx, earlier, read(earlier));
  await steer(ctx, number, (stored) => {
    if (stored.status === "running")
      throw new ServiceError("conflict", "Probes can be added once this verification has ended, or waits for a fix.");
    const [added, state] = [read(stored), stateOf(stored)];
    const probes = JSON.stringify([...probesOf(stored), ...added]);
    const data = { probes, ...(state && columnsOf(allowed(addScenarios(state, added)))) };
    return { data, action: "probes_added", did: `Added ${plural(added.length, "probe")} to` };
  });
  return { number: earlier.number, url: verificationUrl(ctx, earlier.number) };
}
