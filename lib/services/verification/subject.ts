import { z } from "zod";
import type { Repository, Verification } from "@/lib/adapters/database/client";
import { isAncestor, mergeBase } from "@/lib/adapters/git/history";
import { haveCommit } from "../audit/revisions";
import { requireCodeRepository } from "../audit/store";
import type { WorkspaceContext } from "../context";
import { found, parseInput, ServiceError } from "../errors";
import { asNumber, lineField, textField } from "../fields";
import { repositoryNamed } from "../proposals/target";
import { fetchDefaultBranch, forgeOf, mirrorOf } from "../workspaces/repositories";
import { type SubjectInput, VERIFICATION_SOURCES } from "./view-types";

const subjectInput = z.object({
  repository: textField("A repository", 300).default(""),
  source: z.enum(VERIFICATION_SOURCES, "Choose a branch, a pull request or a delivered proposal."),
  subject: lineField("A branch, pull request or proposal", 500),
});

type Commits = Pick<Verification, "title" | "branch" | "head" | "base"> &
  Partial<Pick<Verification, "pullRequest" | "pullRequestUrl" | "proposalNumber">>;

/** What is verified, with its commits in the mirror. */
export type Subject = Commits & { repository: Repository };

/** The default branch, or one that it has taken in, has no commits of its own, and so no base. */
async function ofBranch(ctx: WorkspaceContext, repository: Repository, branch: string): Promise<Subject> {
  const { gitDir, commit: trunk } = await fetchDefaultBranch(ctx, repository);
  const head = /[\s~^:]|@\{|\.\./.test(branch) ? null : await mirrorOf(ctx, repository).head(branch);
  if (!head) throw new ServiceError("invalid", `${repository.name} has no branch "${branch}".`);
  const base = (await isAncestor(gitDir, head, trunk)) ? null : await mergeBase(gitDir, trunk, head).catch(() => null);
  const pulls = await listPullRequestsAt(ctx, repository, head);
  const pull = pulls.find((each) => each?.branch === branch);
  return { repository, title: branch, branch, head, base, pullRequest: pull?.number, pullRequestUrl: pull?.url };
}

/** A forge that cannot be asked costs a branch only the posting of its report. */
async function listPullRequestsAt(ctx: WorkspaceContext, repository: Repository, head: string) {
  const forge = forgeOf(ctx, repository);
  const open = await forge.listOpenPullRequests().catch(() => []);
  const atHead = open.filter(({ headCommit }) => headCommit === head);
  return Promise.all(atHead.map(({ number }) => forge.getPullRequest(number).catch(() => null)));
}

async function ofPullRequest(ctx: WorkspaceContext, repository: Repository, given: string): Promise<Subject> {
  const forge = forgeOf(ctx, repository);
  const number = forge.pullRequestNumberOf(given) ?? asNumber(given.replace(/^#/, ""));
  if (number < 1) throw new ServiceError("invalid", `Give the number or URL of a pull request of ${repository.name}.`);
  await fetchDefaultBranch(ctx, repository);
  const { title, url, branch, headCommit, baseCommit } = found(await forge.getPullRequest(number), "That pull request");
  for (const commit of [headCommit, baseCommit]) await haveCommit(ctx, repository, commit);
  return {
    ...{ repository, title: `#${number} ${title}`, branch, head: headCommit, base: baseCommit },
    ...{ pullRequest: number, pullRequestUrl: url },
  };
}

/** Of a stack, the top layer, which holds them all. */
async function ofProposal(ctx: WorkspaceContext, given: string): Promise<Subject> {
  const where = { workspaceId: ctx.workspace.id, number: asNumber(given.replace(/^#/, "")) };
  const { id, number, title } = found(
    await ctx.db.proposal.findFirst({ where, select: { id: true, number: true, title: true } }),
    "That proposal",
  );
  const deliveries = await ctx.db.delivery.findMany({
    where: { proposalId: id, state: { not: "closed" } },
    orderBy: [{ layer: "desc" }, { createdAt: "desc" }],
  });
  const [top, bottom] = [deliveries[0], deliveries.at(-1)];
  if (!top || !bottom) throw new ServiceError("blocked", `Proposal #${number} has no open or merged pull request.`);
  const repository = await repositoryNamed(ctx, top.repository);
  const subject = await ofPullRequest(ctx, repository, String(top.number));
  const { base } = top === bottom ? subject : await ofPullRequest(ctx, repository, String(bottom.number));
  return { ...subject, base, title: `Proposal #${number}: ${title}`, proposalNumber: number };
}

export async function findSubject(ctx: WorkspaceContext, given: SubjectInput): Promise<Subject> {
  const { repository: name, source, subject } = parseInput(subjectInput, given);
  if (source === "proposal") return ofProposal(ctx, subject);
  const repository = await requireCodeRepository(ctx, name);
  return source === "branch" ? ofBranch(ctx, repository, subject) : ofPullRequest(ctx, repository, subject);
}
