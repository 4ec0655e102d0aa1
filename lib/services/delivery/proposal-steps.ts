import { plural } from "@/lib/formats/text";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import type { LoadedProposal } from "../proposals/kind";
import { kindOf } from "../proposals/kinds";
import { rebaseProposal, saveGathered } from "../proposals/refresh";
import { changeProposal, moveProposal } from "../proposals/store";
import { type FetchedSources, fetchSources } from "../scan/fetch-sources";
import { forgeOf, requireRepository } from "../workspaces/repositories";
import { ensureBranch } from "./branch";
import { claimFiles } from "./claim";
import { type OperationType, type Step, Superseded } from "./operation";

/** Nothing is drafted or pushed from an old copy of the repository that it changes, or without today's logs. */
async function freshSources(ctx: WorkspaceContext, roles: string[]): Promise<FetchedSources> {
  const sources = await fetchSources(ctx);
  const failed = sources.fetched.find(({ repository, error }) => error && roles.includes(repository.role));
  if (failed?.error) throw new Error(failed.error);
  return sources;
}

function gatherStep(known: LoadedProposal): Step {
  const kind = kindOf(known);
  return {
    name: "gather",
    label: "Scan for candidates",
    async run(ctx) {
      if (known.basis !== null) return;
      const sources = await freshSources(ctx, [kind.target]);
      const gathered = await kind.gather(ctx, known, sources);
      await changeProposal(ctx, known.number, async (tx, proposal) => {
        if (proposal.state === "declined") throw new Superseded();
        await saveGathered(tx, proposal, gathered, sources);
        await moveProposal(tx, proposal, "in_review");
        const summary = `Drafted ${plural(gathered.items.length, "item")} for review`;
        await recordActivity(tx, ctx, {
          action: "review.drafted",
          summary,
          proposalNumber: proposal.number,
          detail: { settings: gathered.settings },
        });
      });
    },
  };
}

const markerOf = (proposal: LoadedProposal): string => `<!-- winnow proposal ${proposal.id} -->`;

/** The check and the push are one step, so that no retry can push on the strength of an old check. */
function checkAndPushStep(known: LoadedProposal, isEmpty: boolean): Step {
  const kind = kindOf(known);
  return {
    name: "push",
    label: isEmpty ? "Check against the latest commits" : "Check against the latest logs, and push the branch",
    async run(ctx) {
      if (!["approved", "applying"].includes(known.state)) return;
      await claimFiles(ctx, known);
      const sources = await freshSources(ctx, isEmpty ? [kind.target] : [kind.target, "orchestration"]);
      const staleness = await rebaseProposal(ctx, { ...known, state: "applying" }, sources);
      const verdict = staleness
        ? `Stopped the delivery. ${staleness}`
        : "Checked the refusals against the latest commits: nothing has changed";
      await recordActivity(ctx.db, ctx, {
        action: staleness ? "gate.failed" : "gate.passed",
        summary: verdict,
        proposalNumber: known.number,
      });
      if (staleness) throw new Superseded();

      const target = sources.fetched.find(({ repository }) => repository.role === kind.target);
      if (isEmpty || !target?.ref) return;
      const approvals = await ctx.db.approval.findMany({
        where: { proposalId: known.id, revision: known.revision },
        orderBy: { createdAt: "asc" },
      });
      const { title } = await kind.describe(ctx, known, Number.POSITIVE_INFINITY);
      const message = [title, "", ...approvals.map(({ userName }) => `Approved-by: ${userName}`)].join("\n");
      const branch = kind.branch(known);
      const files = kind.assess(known).edits;
      const commit = await ensureBranch(ctx, target.repository, {
        base: target.ref,
        branch,
        files,
        authorship: { message, date: ctx.now() },
      });
      const entry = {
        summary: `Pushed ${branch} at ${commit.slice(0, 7)}`,
        proposalNumber: known.number,
        onceKey: `${known.id} ${commit}`,
      };
      await recordActivity(ctx.db, ctx, { action: "delivery.pushed", ...entry });
    },
  };
}

function pullRequestStep(known: LoadedProposal): Step {
  const kind = kindOf(known);
  return {
    name: "pull_request",
    label: "Open the pull request",
    async run(ctx) {
      if (known.state !== "applying") return;
      const repository = await requireRepository(ctx, kind.target);
      const forge = forgeOf(ctx, repository);
      const marker = markerOf(known);
      const { title, body } = await kind.describe(ctx, known, forge.bodyLimit - marker.length - 2);
      const request = {
        branch: kind.branch(known),
        baseBranch: repository.defaultBranch,
        title,
        body: `${marker}\n\n${body}`,
        marker,
      };
      const { url, number, branch } = await ctx.locks.withLock(`pull requests ${ctx.workspace.id}`, () =>
        forge.ensurePullRequest(request),
      );

      await changeProposal(ctx, known.number, async (tx, proposal) => {
        const workspaceId = ctx.workspace.id;
        const fields = { proposalId: proposal.id, title, state: "open", updatedAt: ctx.now() };
        const create = { ...fields, workspaceId, url, number, branch, createdAt: ctx.now() };
        await tx.delivery.upsert({ where: { workspaceId_url: { workspaceId, url } }, create, update: fields });
        await moveProposal(tx, proposal, "pr_open");
        await recordActivity(tx, ctx, {
          action: "delivery.opened",
          summary: `Opened pull request #${number}`,
          proposalNumber: proposal.number,
          detail: { url },
        });
      });
    },
  };
}

function finishEmptyStep(known: LoadedProposal): Step {
  return {
    name: "finish",
    label: "Finish with no change",
    run: (ctx) =>
      changeProposal(ctx, known.number, async (tx, proposal) => {
        await moveProposal(
          tx,
          proposal,
          "emitted",
          "Nothing was accepted, so there is no branch, pull request or post-merge event.",
        );
        const entry = {
          summary: "Finished with nothing to change",
          proposalNumber: proposal.number,
          onceKey: `${proposal.id} finished`,
        };
        await recordActivity(tx, ctx, { action: "delivery.finished", ...entry });
      }),
  };
}

/** The steps as they stand for the proposal now. The runner asks again after each one. */
export function proposalSteps(type: OperationType, proposal: LoadedProposal): Step[] {
  const kind = kindOf(proposal);
  if (type === "draft") return [gatherStep(proposal), ...kind.steps("start", proposal)];
  if (type === "withdraw") return kind.steps("withdraw", proposal);
  const handOver = kind.steps("hand_over", proposal);
  return kind.assess(proposal).edits.length === 0
    ? [checkAndPushStep(proposal, true), ...handOver, finishEmptyStep(proposal)]
    : [checkAndPushStep(proposal, false), pullRequestStep(proposal), ...handOver];
}
