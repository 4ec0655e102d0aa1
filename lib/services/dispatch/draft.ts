import { commitFiles, type FileWrite } from "@/lib/adapters/git/commit";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { mayTouch } from "@/lib/engines/dispatch/files";
import { type CommandSession, withCommands } from "../commands/run";
import { writeFiles } from "../commands/write-files";
import type { DraftFile, Job, TaskJob } from "./store";

export const restoreFile = ({ content, ...file }: DraftFile): FileWrite => ({
  ...file,
  content: content === null ? null : Buffer.from(content, "base64"),
});

/** A stray file counts only once a person has chosen to keep it. */
export const allowedFiles = ({ checkpoint, unit }: TaskJob): DraftFile[] =>
  checkpoint.draft.files.filter(({ path }) => mayTouch(unit, path));

export const changeOf = (job: TaskJob): FileWrite[] => allowedFiles(job).map(restoreFile);

/** The change as a commit on no branch, to read from. */
export async function previewOf({ gitDir, commit }: CommitRef, files: FileWrite[]): Promise<CommitRef> {
  if (files.length === 0) return { gitDir, commit };
  return { gitDir, commit: await commitFiles(gitDir, commit, files, { message: "Preview" }) };
}

/** A fresh checkout of the finished tasks, with the files laid over it. */
export function withFiles<T>(
  { ctx, repository, head, signal }: Job,
  files: FileWrite[],
  use: (session: CommandSession) => Promise<T>,
): Promise<T> {
  return withCommands(ctx, { repository, commit: head.commit, signal }, async (session) => {
    await writeFiles(session, files);
    return use(session);
  });
}
