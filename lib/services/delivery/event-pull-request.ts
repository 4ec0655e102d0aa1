import type { Repository } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import type { Authorship, FileWrite } from "@/lib/adapters/git/commit";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { changedPaths, mergeBase } from "@/lib/adapters/git/history";
import { escapeMarkdown } from "@/lib/formats/markdown-text";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import { fetchDefaultBranch, mirrorOf } from "../workspaces/repositories";
import { ensureBranch, ensurePullRequest } from "./branch";
import { NeedsInput, Pending } from "./operation";

const BRANCH_PREFIX = "winnow/event/";

export interface LogAppend {
  repository: Repository;
  base: CommitRef;
  /** The whole log, with the event at its end. */
  file: FileWrite;
  authorship: Authorship;
  /** The same for every attempt at one event, and fit for a branch name. */
  occasion: string;
}

/** The activity has an entry for each opening of an event's pull request, and for each close. */
async function historyOf(ctx: WorkspaceContext, occasion: string): Promise<{ closed: number; isOpen: boolean }> {
  const where = { workspaceId: ctx.workspace.id, onceKey: { startsWith: `${occasion} ` } };
  const entries = await ctx.db.activity.count({ where });
  return { closed: Math.floor(entries / 2), isOpen: entries % 2 === 1 };
}

export const hasEventPullRequest = async (ctx: WorkspaceContext, occasion: string): Promise<boolean> =>
  (await historyOf(ctx, occasion)).isOpen;

/** Two appends to one log always conflict, so the branch is made again whenever the log has grown under it. */
async function keepBranchMergeable(ctx: WorkspaceContext, append: LogAppend, branch: string): Promise<void> {
  const { repository, base, file, authorship } = append;
  const tip = await mirrorOf(ctx, repository).head(branch);
  const fork = tip && (await mergeBase(base.gitDir, base.commit, tip));
  if (fork && fork !== tip && !(await changedPaths(base.gitDir, fork, base.commit)).includes(file.path)) return;
  await ensureBranch(ctx, repository, { base, branch, files: [file], authorship });
}

/** For a protected branch: offers the event as a pull request, and makes the step wait until a person has merged it. */
export async function awaitEventPullRequest(ctx: WorkspaceContext, append: LogAppend): Promise<never> {
  const { repository, file, authorship, occasion } = append;
  const [branch, baseBranch] = [BRANCH_PREFIX + occasion, repository.defaultBranch];
  const { closed } = await historyOf(ctx, occasion);
  await keepBranchMergeable(ctx, append, branch);

  const marker = `<!-- winnow event ${occasion} ${closed + 1} -->`;
  const body = `${marker}\n\nThis adds one line to ${escapeMarkdown(file.path)}. Winnow could not push it, because ${escapeMarkdown(baseBranch)} is protected, and waits for this merge before it goes on.`;
  const { number, url, state } = await ensurePullRequest(ctx, repository, {
    branch,
    baseBranch,
    title: authorship.message,
    body,
    marker,
  });
  const record = (verb: "opened" | "closed", summary: string): Promise<void> =>
    recordActivity(ctx.db, ctx, {
      action: `delivery.event_pull_request_${verb}`,
      summary,
      detail: { url },
      onceKey: `${occasion} ${verb} ${closed + 1}`,
    });
  await record("opened", `Opened pull request #${number} in ${repository.name}: ${authorship.message}`);
  if (state === "open")
    throw new Pending(`${baseBranch} of ${repository.name} is protected, so the event waits for the merge of ${url}`);

  // One that merged a moment ago is found in the log by the next attempt. If it is not, its line was taken out.
  const ending = `Pull request #${number} in ${repository.name} was ${state} without its event reaching the log`;
  if (state === "merged" && (await fetchDefaultBranch(ctx, repository)).commit !== append.base.commit)
    throw new Pending(`Pull request #${number} in ${repository.name} has merged.`);
  await record("closed", ending);
  throw new NeedsInput(`${ending}. Retry to offer the event again.`, { isQuiet: true });
}

/** Wakes the steps that may be waiting for it. Returns whether it is an event's pull request at all. */
export async function noteEventPullRequest(ctx: WorkspaceContext, { branch, state }: PullRequest): Promise<boolean> {
  if (!branch.startsWith(BRANCH_PREFIX)) return false;
  if (state === "open") return true;
  const where = { workspaceId: ctx.workspace.id, status: "waiting" };
  const waiting = await ctx.db.operation.updateManyAndReturn({ where, data: { runAfter: ctx.now() } });
  for (const { id } of waiting) await ctx.jobs.send("operation", id);
  return true;
}
