import type { Repository } from "@/lib/adapters/database/client";
import type { NewPullRequest, PullRequest } from "@/lib/adapters/forge/forge";
import { type Authorship, commitFiles, type FileWrite, isSameContent, WINNOW_EMAIL } from "@/lib/adapters/git/commit";
import { type CommitRef, readFiles } from "@/lib/adapters/git/commit-source";
import { changedPaths, listCommits, mergeBase } from "@/lib/adapters/git/history";
import { shortCommit } from "@/lib/formats/ids";
import { messageOf } from "@/lib/formats/problem";
import type { Runtime, WorkspaceContext } from "../context";
import { forgeOf, mirrorOf } from "../workspaces/repositories";
import { NeedsInput } from "./operation";

async function holdsExactly({ gitDir, commit: base }: CommitRef, tip: string, files: FileWrite[]): Promise<boolean> {
  const fork = await mergeBase(gitDir, base, tip).catch(() => base);
  const paths = await changedPaths(gitDir, fork, tip);
  if (paths.length !== files.length || files.some(({ path }) => !paths.includes(path))) return false;
  // The same bytes are another change if the base has changed those files since.
  if (fork !== base && (await changedPaths(gitDir, fork, base)).some((path) => paths.includes(path))) return false;
  const contents = await readFiles({ gitDir, commit: tip }, paths);
  return files.every(({ path, content }) => isSameContent(contents.get(path), content));
}

/** Files that get a commit of their own, before the rest. */
export interface LeadingCommit {
  subject: string;
  paths: string[];
}

interface BranchRequest {
  base: CommitRef;
  branch: string;
  files: FileWrite[];
  authorship: Authorship;
  leading?: LeadingCommit;
}

async function commitInOrder({ base, files, authorship, leading }: BranchRequest): Promise<string> {
  const first = files.filter(({ path }) => leading?.paths.includes(path));
  const parent = leading?.paths.length
    ? await commitFiles(base.gitDir, base.commit, first, { ...authorship, message: leading.subject })
    : base.commit;
  const rest = files.filter((file) => !first.includes(file));
  return commitFiles(base.gitDir, parent, rest, authorship);
}

/** Trying again would not help, so it waits for a person. */
const readOnly = ({ name }: Repository, error: unknown): NeedsInput =>
  new NeedsInput(
    `Winnow cannot push to ${name}. Download the patch, or give Winnow access in Settings → Repositories and try again. Git said: ${messageOf(error)}`,
    { isQuiet: true },
  );

/** Puts exactly the approved files on the branch, and returns its tip. The mirror must have just been fetched. */
export async function ensureBranch(runtime: Runtime, repository: Repository, request: BranchRequest): Promise<string> {
  const { base, branch, files } = request;
  const mirror = mirrorOf(runtime, repository);
  const tip = await mirror.head(branch);
  if (tip) {
    if (await holdsExactly(base, tip, files)) return tip;
    const foreign = (await listCommits(base.gitDir, `${base.commit}..${tip}`)).find(
      ({ email }) => email !== WINNOW_EMAIL,
    );
    if (foreign) {
      throw new NeedsInput(
        `The branch ${branch} already exists, with a commit by ${foreign.author} (${shortCommit(foreign.commit)}) that was not approved. ` +
          "Winnow never overwrites a person's work: rename or delete the branch, then retry.",
        { isQuiet: true },
      );
    }
  }
  const commit = await commitInOrder(request);
  const result = await mirror.push({ commit, branch, expected: tip }).catch((error) => {
    throw repository.canPush ? error : readOnly(repository, error);
  });
  if (!result.pushed) throw new Error(`The push of ${branch} was refused: ${result.cause}`);
  if (!repository.canPush)
    await runtime.db.repository.updateMany({ where: { id: repository.id }, data: { canPush: true } });
  return commit;
}

/** One at a time, since the local forge numbers them itself. */
export function ensurePullRequest(
  ctx: WorkspaceContext,
  repository: Repository,
  request: NewPullRequest,
): Promise<PullRequest> {
  return ctx.locks.withLock(`pull requests ${ctx.workspace.id}`, () =>
    forgeOf(ctx, repository).ensurePullRequest(request),
  );
}
