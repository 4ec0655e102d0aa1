import { git } from "./run";

export interface ImportedCommit {
  message: string;
  author: { name: string; email: string };
  date: Date;
  /** Text by path, or null to delete the file. Other files stay as they were. */
  files: Record<string, string | null>;
}

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;

/** Adds commits to a branch with one git process. Names and paths go in unchecked, so they must be Winnow's own. */
export async function importCommits(
  gitDir: string,
  { branch, isNew }: { branch: string; isNew: boolean },
  commits: ImportedCommit[],
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const records = commits.flatMap(({ message, author, date, files }) => [
    `commit ${ref}\ncommitter ${author.name} <${author.email}> ${Math.floor(date.getTime() / 1000)} +0000\n`,
    data(`${message}\n`),
    ...Object.entries(files).map(([path, text]) =>
      text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`,
    ),
  ]);
  const start = isNew ? "" : `reset ${ref}\nfrom ${ref}^0\n`;
  await git(["fast-import", "--quiet"], { cwd: gitDir, input: start + records.join("") });
}
