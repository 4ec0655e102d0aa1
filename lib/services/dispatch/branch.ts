import type { Repository } from "@/lib/adapters/database/client";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { changedPaths, isAncestor } from "@/lib/adapters/git/history";
import type { Told } from "@/lib/engines/dispatch/notes";
import { shortCommit } from "@/lib/formats/ids";
import { unlinked } from "@/lib/formats/markdown-text";
import { oneLine, plural, shorten } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import { ensureBranch } from "../delivery/branch";
import { NeedsInput } from "../delivery/operation";
import { ServiceError } from "../errors";
import { fetchDefaultBranch, mirrorOf } from "../workspaces/repositories";
import { changeOf } from "./draft";
import { type Checkpoint, NO_DRAFT, type TaskJob, type Terms } from "./store";

const LONGEST_SUBJECT = 100;

/**
 * Fetches, and gives the commit to go on from. A person's commits on the branch are built upon, unless they touch the
 * draft's files. A branch that was deleted is put back.
 */
export async function followBranch(
  ctx: WorkspaceContext,
  repository: Repository,
  { branch, base }: Terms,
  { head, draft }: Checkpoint,
): Promise<CommitRef> {
  const { gitDir } = await fetchDefaultBranch(ctx, repository);
  const mirror = mirrorOf(ctx, repository);
  const tip = await mirror.head(branch);
  if (!tip && head !== base) {
    const result = await mirror.push({ commit: head, branch, expected: null });
    if (!result.pushed) throw new ServiceError("blocked", `${branch} is gone, and cannot be put back: ${result.cause}`);
  }
  if (!tip || tip === head) return { gitDir, commit: head };
  if (!(await isAncestor(gitDir, head, tip))) {
    const advice = "Put it back on that commit, or delete it and Winnow will.";
    throw new ServiceError(
      "blocked",
      `${branch} no longer has ${shortCommit(head)}, which holds the finished tasks. ${advice}`,
    );
  }
  const moved = await changedPaths(gitDir, head, tip);
  return { gitDir, commit: draft.files.some(({ path }) => moved.includes(path)) ? head : tip };
}

/** Safe to repeat: a push that got through before the checkpoint was saved is found on the branch. */
export async function commitTask(job: TaskJob): Promise<Told> {
  const { ctx, repository, terms, checkpoint, unit, head } = job;
  const files = changeOf(job);
  if (files.length === 0) {
    if (unit.files.length === 0) return { type: "committed", commit: null, summary: "It has no file to commit." };
    return { type: "failed", setback: { cause: "no_change", message: "No declared file was changed.", logId: null } };
  }
  await job.report(`Committing ${unit.id}`);
  const subject = shorten(oneLine(`${unit.id}: ${unit.title}`), LONGEST_SUBJECT);
  const message = unlinked(
    [subject, oneLine(checkpoint.draft.summary), `Written-by: ${oneLine(unit.agent)}`].join("\n\n"),
  );
  try {
    const request = { base: head, branch: terms.branch, files, authorship: { message, date: ctx.now() } };
    const commit = await ensureBranch(ctx, repository, request);
    await mirrorOf(ctx, repository).pin(`dispatch/${terms.branch}`, commit);
    Object.assign(checkpoint, { head: commit, draft: NO_DRAFT });
    return {
      type: "committed",
      commit,
      summary: `Committed ${plural(files.length, "file")} as ${shortCommit(commit)}.`,
    };
  } catch (cause) {
    if (!(cause instanceof NeedsInput)) throw cause;
    checkpoint.draft = NO_DRAFT;
    const message = `Someone has changed this task's files on ${terms.branch}. Another try starts from their commit.`;
    return { type: "failed", setback: { cause: "conflict", message, logId: null } };
  }
}
