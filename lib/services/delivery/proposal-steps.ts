import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { changedPaths, isAncestor } from "@/lib/adapters/git/history";
import { plural } from "@/lib/formats/text";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import { type Applied, appliedOf, appliedPaths } from "../proposals/applied";
import { gatherVerified, recordGate } from "../proposals/evidence-gate";
import type { LoadedProposal } from "../proposals/kind";
import { kindOf } from "../proposals/kinds";
import { layerCount } from "../proposals/layers";
import { rebaseProposal, saveGathered, sourcesOf } from "../proposals/refresh";
import { changeProposal, moveProposal } from "../proposals/store";
import { lostTarget, requireTarget, targetIn } from "../proposals/target";
import { type Fetched, type FetchedSources, fetchSources } from "../scan/fetch-sources";
import { claimFiles } from "./claim";
import { NeedsInput, type OperationType, type Step, Superseded } from "./operation";
import { closePullRequests, openPullRequests, pushLayers } from "./publish";
import { restack } from "./restack";

/** Nothing is drafted or pushed from an old copy of a repository that it depends on. */
async function freshSources(
  ctx: WorkspaceContext,
  needed: (sources: FetchedSources) => (Fetched | undefined)[],
): Promise<FetchedSources> {
  const sources = await fetchSources(ctx);
  const error = needed(sources).find((source) => source?.error)?.error;
  if (error) throw new Error(error);
  return sources;
}

function gatherStep(known: LoadedProposal): Step {
  return {
    name: "gather",
    label: known.kind === "curation" ? "Scan for candidates" : "Gather the evidence",
    async run(ctx) {
      if (known.basis !== null) return;
      const sources = await freshSources(ctx, (all) => [targetIn(all, known)]);
      const gathered = await gatherVerified(ctx, known, sources);
      await changeProposal(ctx, known.number, async (tx, proposal) => {
        if (proposal.state === "declined") throw new Superseded();
        await saveGathered(tx, proposal, gathered, sources);
        await recordGate(tx, ctx, proposal, gathered);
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

/** How the default branch has come to differ from the commit that a change was validated on, where that matters. */
async function overtakings(applied: Applied | null, head: CommitRef | null | undefined): Promise<string[]> {
  if (!applied || !head) return [];
  if (!(await isAncestor(head.gitDir, applied.base, head.commit))) return ["the default branch was rewritten"];
  const changed = await changedPaths(head.gitDir, applied.base, head.commit);
  return appliedPaths(applied).flatMap((path) => (changed.includes(path) ? `${path} was edited` : []));
}

/** The check and the push are one step, so that no retry can push on the strength of an old check. */
function checkAndPushStep(known: LoadedProposal, isEmpty: boolean): Step {
  return {
    name: "push",
    label: isEmpty
      ? "Check against the latest commits"
      : `Check against the latest commits, and push the ${layerCount(known) > 1 ? "branches" : "branch"}`,
    async run(ctx) {
      if (!["approved", "applying"].includes(known.state)) return;
      await claimFiles(ctx, known);
      // Every branch is pushed before the first pull request opens. From then on the watch does the checking.
      if ((await ctx.db.delivery.count({ where: { proposalId: known.id } })) > 0) return;
      const sources = await freshSources(ctx, (all) => (isEmpty ? [targetIn(all, known)] : sourcesOf(known, all)));
      const [applied, target] = [appliedOf(known), targetIn(sources, known)];
      const overtaken = await overtakings(applied, target?.ref);
      const staleness = await rebaseProposal(ctx, { ...known, state: "applying" }, sources, overtaken);
      const verdict = staleness
        ? `Stopped the delivery. ${staleness}`
        : "Checked the refusals against the latest commits: nothing has changed";
      await recordActivity(ctx.db, ctx, {
        action: staleness ? "gate.failed" : "gate.passed",
        summary: verdict,
        proposalNumber: known.number,
      });
      if (staleness) throw new Superseded();
      if (isEmpty) return;
      if (!target?.ref) throw new NeedsInput(lostTarget(known), { isQuiet: true });
      await pushLayers(ctx, known, target.repository, { ...target.ref, commit: applied?.base ?? target.ref.commit });
    },
  };
}

function pullRequestStep(known: LoadedProposal): Step {
  const count = layerCount(known);
  return {
    name: "pull_request",
    label: count > 1 ? `Open ${count} stacked pull requests` : "Open the pull request",
    async run(ctx) {
      if (known.state === "applying") await openPullRequests(ctx, known);
      // A lower layer may have merged while a later one would not open.
      if (count > 1) await restack(ctx, await requireTarget(ctx, known), known.id);
    },
  };
}

const closeStep = (known: LoadedProposal): Step => ({
  name: "close",
  label: "Close the pull requests that had opened",
  run: (ctx) => closePullRequests(ctx, known),
});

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
          `${kindOf(proposal).whyEmpty ?? "Nothing was accepted"}, so there is no branch, pull request or post-merge event.`,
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
  const ownSteps = (phase: "start" | "hand_over" | "withdraw"): Step[] => kind.steps?.(phase, proposal) ?? [];
  if (type === "draft") return [gatherStep(proposal), ...ownSteps("start")];
  if (type === "withdraw") return [...(layerCount(proposal) > 1 ? [closeStep(proposal)] : []), ...ownSteps("withdraw")];
  const handOver = ownSteps("hand_over");
  const check = checkAndPushStep(proposal, true);
  const applying = kind.applySteps && [{ ...check, name: "check" }, ...kind.applySteps(proposal)];
  const isEmpty = applying ? appliedOf(proposal)?.layers.length === 0 : kind.assess(proposal).edits.length === 0;
  return isEmpty
    ? [...(applying ?? [check]), ...handOver, finishEmptyStep(proposal)]
    : [...(applying ?? []), checkAndPushStep(proposal, false), pullRequestStep(proposal), ...handOver];
}
