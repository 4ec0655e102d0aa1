import type { Repository } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import { isSameContent } from "@/lib/adapters/git/commit";
import { readFiles } from "@/lib/adapters/git/commit-source";
import { changedPaths } from "@/lib/adapters/git/history";
import { unique } from "@/lib/engines/collections";
import { confirmedChanges, fullNameOf } from "@/lib/engines/review/test-change";
import { buildMergedEvent, type MergedPayload } from "@/lib/formats/merged-event";
import type { WorkspaceContext } from "../context";
import type { CommitRange, FileEdit, LoadedProposal } from "../proposals/kind";
import { kindOf } from "../proposals/kinds";
import type { Layer } from "../proposals/layers";
import { checkLanding, type MergeInspection, startChecks } from "./merge-checks";

async function departuresFrom(edits: FileEdit[], changed: string[], { gitDir, to }: CommitRange): Promise<string[]> {
  const approved = edits.map(({ path }) => path);
  const merged = await readFiles({ gitDir, commit: to }, approved);
  return [
    ...edits.flatMap(({ path, content }) => {
      if (!changed.includes(path)) return `The approved edit of ${path} was left out.`;
      return isSameContent(merged.get(path), content)
        ? []
        : `${path} has other changes besides, or instead of, the approved one.`;
    }),
    ...changed.filter((path) => !approved.includes(path)).map((path) => `${path} was changed as well.`),
  ];
}

function refusalsOf(proposal: LoadedProposal): MergedPayload["refused"] {
  const { items } = kindOf(proposal).assess(proposal);
  return proposal.items
    .flatMap(({ fingerprint, decision }) => (decision === "rejected" ? [] : (items.get(fingerprint)?.refusals ?? [])))
    .map(({ subject, reason }) => ({ test: subject, reason }));
}

/** The event of any kind but curation. It tells what really merged, since people edit pull requests. */
export async function inspectMergedProposal(
  ctx: WorkspaceContext,
  repository: Repository,
  pull: PullRequest,
  { own, edits }: Layer,
): Promise<MergeInspection> {
  const { passes, result } = startChecks();
  const change = await checkLanding(ctx, repository, pull, { passes, result });
  if (!change) return result;

  const changed = await changedPaths(change.gitDir, change.from, change.to);
  const isApplied = edits.some(({ path }) => changed.includes(path));
  if (!passes("It has the approved change", isApplied, "The merge changed none of the approved files.")) return result;

  const suite = await ctx.engines.run("readSuiteChange", change);
  if (!passes("The merged tests can be read", suite.faults.length === 0, `${suite.faults[0]}.`)) return result;

  const kind = kindOf(own);
  const intended = kind.testChanges(own);
  const written = (kind.writtenTests?.(own) ?? []).filter(({ file }) => changed.includes(file));
  const [approved = [], affected = []] = [intended, confirmedChanges(suite, intended)].map((changes) =>
    unique([...changes.map(({ test }) => test), ...written].map(fullNameOf)),
  );
  const effect = kind.checkEffect?.(own, affected);
  if (effect) result.checks.push(effect);
  if (effect?.failure) return result;

  const event = buildMergedEvent(own.kind, {
    proposal_id: own.id,
    pr_url: pull.url,
    merge_sha: change.to,
    affected_tests: affected,
    refused: refusalsOf(own).filter(({ test }) => !affected.includes(test)),
  });
  const departures = [
    ...approved
      .filter((test) => !affected.includes(test))
      .map((test) => `The approved change of ${test} was left out.`),
    ...affected
      .filter((test) => !approved.includes(test))
      .map((test) => `${test} was removed, which was not approved.`),
    ...(await departuresFrom(edits, changed, change)),
  ];
  return { ...result, event, departures };
}
