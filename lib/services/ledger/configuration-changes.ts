import { readBlobs } from "@/lib/adapters/git/blobs";
import { type FileChange, listLandedChanges } from "@/lib/adapters/git/history";
import { changesTesting, isConfiguration, isManifest } from "@/lib/engines/ledger/configuration";
import type { ConfigurationChange } from "@/lib/engines/ledger/findings";
import { decodeText } from "@/lib/formats/text";

async function choosesTests(gitDir: string, { path, before, after }: FileChange): Promise<boolean> {
  if (!isManifest(path) || !before || !after) return isConfiguration(path);
  const texts: string[] = [];
  await readBlobs(gitDir, [before, after], (_, content) =>
    texts.push("obstacle" in content ? "" : decodeText(content).text),
  );
  return changesTesting(texts[0] ?? "", texts[1] ?? "");
}

/** The changes to a runner's or CI's configuration after one commit and up to another, oldest first. None if git lacks either. */
export async function configurationChanges(gitDir: string, from: string, to: string): Promise<ConfigurationChange[]> {
  if (![from, to].every((commit) => /^[0-9a-f]{7,64}$/.test(commit))) return [];
  const found: ConfigurationChange[] = [];
  for (const { changes, ...commit } of await listLandedChanges(gitDir, `${from}..${to}`, []).catch(() => [])) {
    const files: string[] = [];
    for (const change of changes) if (await choosesTests(gitDir, change)) files.push(change.path);
    if (files.length > 0) found.push({ ...commit, files });
  }
  return found;
}
