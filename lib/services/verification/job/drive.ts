import { isOnBranch } from "@/lib/adapters/git/history";
import { newCycle } from "@/lib/engines/verification/machine";
import type { CycleState } from "@/lib/engines/verification/model";
import { addScenarios } from "@/lib/engines/verification/steer";
import { verdictOf } from "@/lib/engines/verification/verdict";
import { haveCommit } from "../../audit/revisions";
import { commandSettingsOf } from "../../commands/settings";
import { fetchDefaultBranch } from "../../workspaces/repositories";
import { programsFor } from "../agents";
import { runCycle } from "../cycle/run";
import { allowed, requireRequest } from "../reading";
import { rememberChecks } from "../remembered";
import { type Changes, probesOf, stateOf } from "../store";
import type { VerificationStatus } from "../view-types";
import { serverHost, type Work } from "./host";

export interface Ending {
  status: VerificationStatus;
  /** For the activity. */
  summary: string;
  changes?: Changes;
}

async function begin({ ctx, held, save }: Work): Promise<CycleState> {
  const start = { request: requireRequest(held.request), base: held.base, head: held.head, branch: held.cycleBranch };
  const state = allowed(addScenarios(newCycle(start, ctx.now()), probesOf(held)));
  await save(state);
  return state;
}

function endingOf(number: number, state: CycleState): Ending {
  const { waitingFor, branch, exit } = state;
  if (!waitingFor)
    return { status: "done", summary: `Verification ${number} ended with ${verdictOf(state)}. ${exit?.message}` };
  const wanted = waitingFor === "fix" ? `a fix on ${branch}` : "a reviewer to judge its evidence";
  return { status: "waiting", summary: `Verification ${number} waits for ${wanted}`, changes: { waitingFor } };
}

/** Runs the cycle from where it stands, until it ends or needs a person. */
export async function drive(work: Work): Promise<Ending> {
  const { ctx, held, repository } = work;
  const { number, head, base, approvedBy, wantsProbes } = held;
  // Whether a commit is on a branch decides what it may run with, so the branches must be today's.
  await fetchDefaultBranch(ctx, repository);
  if (base) await haveCommit(ctx, repository, base);
  const isOwnCode = await isOnBranch(await haveCommit(ctx, repository, head));
  if (!isOwnCode && !approvedBy) {
    const summary = `Verification ${number} needs an admin's approval to run a commit that is on no branch`;
    return { status: "needs_approval", summary };
  }

  // Pushing a fix would put a stranger's commits on a branch, where they would be trusted with secrets.
  const fixer = isOwnCode ? held.fixer : "nobody";
  const settings = await commandSettingsOf(ctx, repository.name);
  const programs = await programsFor(ctx, settings, { fixer, wantsProbes });
  const host = serverHost(work, settings, programs);
  const state = await runCycle(host, stateOf(held) ?? (await begin(work)));
  const checks = state.checks?.filter(({ stage }) => stage !== "install") ?? [];
  if (isOwnCode && checks.length > 0) await rememberChecks(ctx, repository.name, checks);
  if (state.waitingFor === "fix" && !(await host.branchTip())) await host.moveBranch(state.head, state.head);
  return endingOf(number, state);
}
