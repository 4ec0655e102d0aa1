import { type CommitRef, commitSource } from "@/lib/adapters/git/commit-source";
import { CODE_OWNERS_FILES, readCodeOwners } from "@/lib/formats/code-owners";
import { decodeText } from "@/lib/formats/text";

const MOST_CODE_OWNERS_BYTES = 3 * 1024 * 1024;

/** Owners are only a suggestion, so a file that cannot be read just names nobody. */
export async function ownersAt(ref: CommitRef | null): Promise<(path: string) => string[]> {
  const source = ref && commitSource(ref);
  const entries = (await source?.list(CODE_OWNERS_FILES)) ?? [];
  const first = CODE_OWNERS_FILES.flatMap((file) => entries.filter(({ path }) => path === file)).slice(0, 1);
  let text = "";
  await source?.read(first, (_entry, content) => {
    if (!("obstacle" in content) && content.length <= MOST_CODE_OWNERS_BYTES) text = decodeText(content).text;
  });
  return readCodeOwners(text);
}
