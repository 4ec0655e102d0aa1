import { listPaths } from "@/lib/adapters/git/search";
import { groupBy } from "@/lib/engines/collections";
import { isTestFile } from "@/lib/engines/diagnosis/locate";
import { commandSettingsOf } from "../commands/settings";
import { projectAt } from "../commands/suites";
import { authorize, type WorkspaceContext } from "../context";
import { mirrorOf } from "../workspaces/repositories";
import { resultRepositories } from "./details";

const SAMPLE = 10;

/** The name of what runs most of the first repository's test files, going by a sample of them. */
export async function usualRunner(ctx: WorkspaceContext): Promise<string | undefined> {
  authorize(ctx, "read");
  const [repository] = await resultRepositories(ctx);
  if (!repository) return undefined;
  const mirror = mirrorOf(ctx, repository);
  const commit = await mirror.head(repository.defaultBranch);
  if (!commit) return undefined;
  const ref = { gitDir: mirror.gitDir, commit };
  const files = (await listPaths(ref)).filter(isTestFile);
  const sample = files.filter((_, index) => index % Math.ceil(files.length / SAMPLE) === 0);
  const { detect } = await projectAt(ref, sample, await commandSettingsOf(ctx, repository.name));
  const names = sample.flatMap((file) => detect(file)?.runner.name ?? []);
  return [...groupBy(names, (name) => name).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}
