import type { FileEntry } from "@/lib/adapters/files/source";
import { type CommitRef, commitSource } from "@/lib/adapters/git/commit-source";
import { readTaskFolder } from "@/lib/formats/compozy/folder";
import { folderOfSlug, isFolderInput, slugsAmong, TASKS_FOLDER } from "@/lib/formats/compozy/layout";
import type { TaskFolder } from "@/lib/formats/compozy/task";
import type { Problem } from "@/lib/formats/problem";
import { decodeText } from "@/lib/formats/text";
import { ServiceError } from "../../errors";

/** Takes a slug, or the path of its folder. */
export function slugCalled(name: string, known: string[]): string {
  const slug = name.replace(/^(?:.*\/)?\.compozy\/tasks\/|\/+$/g, "");
  if (known.includes(slug)) return slug;
  if (slug.startsWith("_archived"))
    throw new ServiceError("invalid", `${name} is archived, and archived tasks are not audited.`);
  const others =
    known.length > 0 ? `The folders with tasks are ${known.join(", ")}.` : "No other folder has one either.";
  throw new ServiceError("invalid", `${folderOfSlug(slug)} has no committed task_NN.md. ${others}`);
}

const MOST_MEGABYTES = 8;

export const listTaskFiles = (ref: CommitRef): Promise<FileEntry[]> => commitSource(ref).list([TASKS_FOLDER]);

export const slugsOf = (entries: FileEntry[]): string[] => slugsAmong(entries.map(({ path }) => path));

export async function loadFolder(ref: CommitRef, entries: FileEntry[], slug: string): Promise<TaskFolder> {
  const prefix = `${folderOfSlug(slug)}/`;
  const texts = new Map<string, string>();
  const problems: Problem[] = [];
  const inputs = entries.filter(({ path }) => path.startsWith(prefix) && isFolderInput(path.slice(prefix.length)));
  await commitSource(ref).read(inputs, ({ path }, content) => {
    if ("obstacle" in content)
      problems.push({ file: path, line: 0, message: `It cannot be read: ${content.obstacle}.` });
    else if (content.length > MOST_MEGABYTES * 1024 ** 2)
      problems.push({
        file: path,
        line: 0,
        message: `It cannot be read: it is over the limit of ${MOST_MEGABYTES} MB.`,
      });
    else texts.set(path.slice(prefix.length), decodeText(content).text);
  });
  const folder = readTaskFolder(slug, texts);
  return { ...folder, problems: [...problems, ...folder.problems] };
}
