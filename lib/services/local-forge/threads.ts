import { fromJson, type LocalThread } from "@/lib/adapters/database/client";
import type { CommitStatus, PullRequest, StatusTopic } from "@/lib/adapters/forge/forge";
import { statusKey, syncPullRequest, toPullRequest } from "@/lib/adapters/forge/local/pull-requests";
import { readFiles } from "@/lib/adapters/git/commit-source";
import { changedPaths, isAncestor } from "@/lib/adapters/git/history";
import type { Mirror } from "@/lib/adapters/git/mirror";
import { denial } from "@/lib/engines/review/permissions";
import { diffFile, type FileDiff } from "@/lib/formats/diff";
import { messageOf } from "@/lib/formats/problem";
import { decodeText } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey, asNumber } from "../fields";
import { repositoryNamed } from "../proposals/target";
import { localForgeOptions } from "../workspaces/repositories";

export interface Comment {
  marker: string;
  body: string;
  createdAt: Date;
}

export interface LocalPullRequestView extends PullRequest {
  repository: string;
  createdAt: Date;
  closedBy: string | null;
  commitSubjects: string[];
  status: CommitStatus | null;
  auditStatus: CommitStatus | null;
  comments: Comment[];
  diffs: FileDiff[];
  /** Why the repository could not be consulted just now. */
  fault: string | null;
  delivery: { id: string; state: string; proposalNumber: number | null } | null;
  /** It is based on another pull request, which must be merged first. */
  isStacked: boolean;
  canVerify: boolean;
  denial: string | null;
}

export interface LocalIssueView {
  repository: string;
  number: number;
  title: string;
  /** Empty for an issue that is only known from an event log. */
  body: string;
  createdAt: Date;
  labels: string[];
  comments: Comment[];
}

const MOST_FILES_SHOWN = 300;

function commentsOf(ctx: WorkspaceContext, { id }: LocalThread): Promise<Comment[]> {
  return ctx.db.localComment.findMany({
    where: { threadId: id },
    select: { marker: true, body: true, createdAt: true },
    orderBy: { createdAt: "asc" },
  });
}

export async function findLocalPullRequest(ctx: WorkspaceContext, number: string | number): Promise<LocalThread> {
  const where = { workspaceId: ctx.workspace.id, kind: "pull", number: asNumber(number) };
  return found(await ctx.db.localThread.findFirst({ where }), "That pull request");
}

async function diffsOf(mirror: Mirror, { baseCommit, headCommit }: LocalThread): Promise<FileDiff[]> {
  if (!baseCommit || !headCommit) return [];
  const { gitDir } = mirror;
  // Another process, with mirrors of its own, may have done all the work on this pull request.
  if (!(await isAncestor(gitDir, baseCommit, headCommit))) await mirror.fetch();
  const paths = (await changedPaths(gitDir, baseCommit, headCommit)).slice(0, MOST_FILES_SHOWN);
  const [before, after] = await Promise.all(
    [baseCommit, headCommit].map((commit) => readFiles({ gitDir, commit }, paths)),
  );
  const textOf = (bytes: Buffer | undefined): string => (bytes ? decodeText(bytes).text : "");
  return paths.map((path) => diffFile(path, textOf(before?.get(path)), textOf(after?.get(path))));
}

export async function getLocalPullRequest(ctx: WorkspaceContext, number: string): Promise<LocalPullRequestView> {
  authorize(ctx, "read");
  const stored = await findLocalPullRequest(ctx, number);
  const target = await repositoryNamed(ctx, stored.repository);
  const options = localForgeOptions(ctx, target);
  let fault: string | null = null;
  const orElse =
    <T>(fallback: T) =>
    (error: unknown): T => {
      fault = messageOf(error);
      return fallback;
    };
  const thread = await syncPullRequest(options, stored).catch(orElse(stored));
  const diffs = await diffsOf(options.mirror, thread).catch(orElse([]));
  const delivery = await ctx.db.delivery.findFirst({
    where: { workspaceId: ctx.workspace.id, url: thread.url },
    include: { proposal: { select: { number: true } } },
  });
  const { repository, createdAt, closedBy, commitSubjects } = thread;
  const statusOn = (topic: StatusTopic): CommitStatus | null =>
    fromJson<Record<string, CommitStatus>>(thread.statuses)[statusKey(thread.headCommit ?? "", topic)] ?? null;
  return {
    ...toPullRequest(thread),
    repository,
    createdAt,
    closedBy,
    commitSubjects,
    diffs,
    fault,
    status: statusOn("refusals"),
    auditStatus: statusOn("audit"),
    comments: await commentsOf(ctx, thread),
    delivery: delivery && { id: delivery.id, state: delivery.state, proposalNumber: delivery.proposal?.number ?? null },
    denial: denial(ctx.grant, "merge"),
    canVerify: target.role === "code" && thread.state !== "closed" && !denial(ctx.grant, "draft"),
    isStacked: thread.baseBranch !== target.defaultBranch,
  };
}

export async function getLocalIssue(
  ctx: WorkspaceContext,
  repository: string,
  number: string,
): Promise<LocalIssueView> {
  authorize(ctx, "read");
  const where = {
    workspaceId: ctx.workspace.id,
    kind: "issue",
    repository: asKey(repository),
    number: asNumber(number),
  };
  const issue = found(await ctx.db.localThread.findFirst({ where }), "That issue");
  return {
    repository,
    number: issue.number,
    title: issue.title,
    body: issue.body,
    createdAt: issue.createdAt,
    labels: issue.labels,
    comments: await commentsOf(ctx, issue),
  };
}
