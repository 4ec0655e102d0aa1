import { execFile } from "node:child_process";
import { lstat, mkdtemp, readdir, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { describeProcess, endOffspring, signal } from "./offspring";

const NAME = /^winnow-run-(\d+)-(\d*)-\w{6}$/;

/** Away from the data folder. It is named after this process and its start, since an id alone is used again. */
export async function makeRunFolder(): Promise<string> {
  const owner = `${process.pid}-${describeProcess(process.pid)?.startedAt ?? ""}`;
  return mkdtemp(join(await realpath(tmpdir()), `winnow-run-${owner}-`));
}

export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(async () => {
    // Go, for one, leaves folders that cannot be written to.
    await new Promise((done) => execFile("chmod", ["-R", "u+rwx", folder], done));
    await remove();
  });
}

/** Ends whatever was started for the folder, and removes it. */
export async function clearRunFolder(folder: string, leaders: number[] = []): Promise<void> {
  await endOffspring({ leaders, mark: basename(folder), folder });
  await removeFolder(folder);
}

/** Clears up after a Winnow that was killed together with its supervisors. */
export async function clearLeftoverRuns(): Promise<void> {
  const parent = await realpath(tmpdir()).catch(() => tmpdir());
  for (const name of await readdir(parent).catch(() => [])) {
    const [, pid, startedAt] = NAME.exec(name) ?? [];
    if (!pid || (startedAt ? describeProcess(Number(pid))?.startedAt === startedAt : signal(Number(pid), 0))) continue;
    const entry = await lstat(join(parent, name)).catch(() => null);
    if (entry?.isDirectory() && entry.uid === process.getuid?.())
      await clearRunFolder(join(parent, name)).catch(() => {});
  }
}
