import type { Repository } from "@/lib/adapters/database/client";
import type { PullRequest } from "@/lib/adapters/forge/forge";
import { readFiles } from "@/lib/adapters/git/commit-source";
import { changedPaths } from "@/lib/adapters/git/history";
import { buildMergedEvent } from "@/lib/formats/merged-event";
import type { WorkspaceContext } from "../context";
import type { CommitRange, FileEdit } from "../proposals/kind";
import { kindOf } from "../proposals/kinds";
import type { Layer } from "../proposals/layers";
import { checkLanding, type MergeInspection, startChecks } from "./merge-checks";

async function departuresFrom(edits: FileEdit[], changed: string[], { gitDir, to }: CommitRange): Promise<string[]> {
  const approved = edits.map(({ path }) => path);
  const merged = await readFiles({ gitDir, commit: to }, approved);
  return [
    ...edits.flatMap(({ path, content }) => {
      if (!changed.includes(path)) return `The approved edit of ${path} was left out.`;
      return merged.get(path)?.equals(content)
        ? []
        : `${path} has other changes besides, or instead of, the approved one.`;
    }),
    ...changed.filter((path) => !approved.includes(path)).map((path) => `${path} was changed as well.`),
  ];
}

/** The event of any kind but curation. Items whose files the merge did not touch are left out of it. */
export async function inspectMergedProposal(
  ctx: WorkspaceContext,
  repository: Repository,
  pull: PullRequest,
  { own, edits }: Layer,
): Promise<MergeInspection> {
  const { passes, result } = startChecks();
  const change = await checkLanding(ctx, repository, pull, passes);
  if (!change) return result;

  const changed = await changedPaths(change.gitDir, change.from, change.to);
  const isApplied = edits.some(({ path }) => changed.includes(path));
  if (!passes("It has the approved change", isApplied, "The merge changed none of the approved files.")) return result;

  const kind = kindOf(own);
  const assessment = kind.assess(own);
  const items = own.items.filter(
    ({ fingerprint }) =>
      assessment.items.get(fingerprint)?.isRefused ||
      assessment.preview(fingerprint).diffs.every(({ path }) => changed.includes(path)),
  );
  const outcome = kind.outcome?.({ ...own, items }) ?? { affected_tests: [], refused: [] };
  const event = buildMergedEvent(own.kind, { proposal_id: own.id, pr_url: pull.url, merge_sha: change.to, ...outcome });
  return { ...result, event, departures: await departuresFrom(edits, changed, change) };
}
