import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { type CommitInfo, isAncestor, listCommits, listCommitsChanging } from "@/lib/adapters/git/history";
import { unreadableFile } from "@/lib/engines/removal/refusals";
import { invalidResult, nameTaken, notFound } from "@/lib/engines/restore/refusals";
import type { Refusal } from "@/lib/engines/review/proposal";
import { identityKey, type TestIdentity } from "@/lib/engines/review/test-change";
import { ownersAt } from "../proposals/owners";
import { readTestFiles, testsIn } from "../proposals/test-files";
import type { Commits } from "../scan/commit-snapshot";
import { restoreInCode, restoreInPlan } from "./edits";

interface RestoreQuery {
  commits: Commits;
  target: CommitRef;
  test: TestIdentity;
  commit?: string;
}

export interface Restoration {
  /** The commit that took the test out. */
  removal: Pick<CommitInfo, "commit" | "author" | "date" | "subject"> | null;
  source: string | null;
  /** The file's bytes, in base64. Null when it is refused. */
  edit: { before: string; after: string } | null;
  obstacle: Refusal | null;
  warnings: string[];
  owners: string[];
}

const MOST_VERSIONS_READ = 100;

/** The file at a commit, and whether it has the test; or why that cannot be told. */
async function lookAt(ref: CommitRef, test: TestIdentity): Promise<{ bytes?: Buffer; hasTest: boolean } | string> {
  const files = await readTestFiles(ref, [test.file]);
  // Any other entry is a link in place of one of its folders, or a folder in place of the file.
  if (files.size > 0 && !files.has(test.file)) return `${test.file} is no longer an ordinary file`;
  const bytes = files.get(test.file);
  if (typeof bytes === "string") return bytes;
  const tests = bytes ? await testsIn(test.file, bytes) : [];
  if (typeof tests === "string") return tests;
  return { bytes, hasTest: tests.some((written) => identityKey(written.test) === identityKey(test)) };
}

/** A pull request can land as several commits, so this looks back for the last version of the file that had the test. */
async function lastVersionWith(
  { gitDir, commit }: CommitRef,
  test: TestIdentity,
): Promise<{ bytes: Buffer; removal: CommitInfo } | null> {
  const changes = await listCommitsChanging(gitDir, commit, [test.file]);
  for (const change of changes.slice(-MOST_VERSIONS_READ).reverse()) {
    const [removal] = await listCommits(gitDir, "--max-count=1", change);
    const parent = removal?.parents[0];
    const file = parent ? await lookAt({ gitDir, commit: parent }, test) : "";
    if (removal && typeof file !== "string" && file.bytes && file.hasTest) return { bytes: file.bytes, removal };
  }
  return null;
}

/** Runs on the engine thread. */
export async function findRestoration({ commits, target, test, commit }: RestoreQuery): Promise<Restoration> {
  const owners = (await ownersAt(target))(test.file);
  const nothing = { removal: null, source: null, edit: null, warnings: [], owners };
  const current = await lookAt(target, test);
  if (typeof current === "string") return { ...nothing, obstacle: unreadableFile(current) };
  if (current.hasTest) return { ...nothing, obstacle: nameTaken(test) };

  // A layer of a stack that was squashed with the one below has a merge commit that is not on the default branch.
  const start = commit && (await isAncestor(target.gitDir, commit, target.commit)) ? { ...target, commit } : target;
  const atStart = start === target ? current : await lookAt(start, test);
  const former = await lastVersionWith(typeof atStart !== "string" && atStart.hasTest ? target : start, test);
  if (!former) return { ...nothing, obstacle: notFound(test) };

  const { parents: _parents, email: _email, ...removal } = former.removal;
  const restore = test.origin === "plan" ? restoreInPlan : restoreInCode;
  const { source, result, warnings } = await restore(test, current.bytes, former.bytes, commits);
  const fileNote = current.bytes ? [] : [`${test.file} is gone, and comes back with this test alone.`];
  const found = { removal, source, warnings: [...fileNote, ...warnings], owners };
  if (typeof result === "string") return { ...found, edit: null, obstacle: invalidResult(result) };
  return {
    ...found,
    edit: { before: current.bytes?.toString("base64") ?? "", after: result.toString("base64") },
    obstacle: null,
  };
}
