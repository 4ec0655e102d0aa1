import { suggestSetUp } from "@/lib/engines/checks/set-up";
import { readRepositoryFiles } from "../checks/read-files";
import { authorize, type WorkspaceContext } from "../context";
import { repositoryNamed } from "../proposals/target";
import { mirrorOf } from "../workspaces/repositories";
import type { CommandSettings } from "./settings";

/** Only for a repository that is off and has none. An admin reads it in the form before anything runs. */
export async function suggestedSetUp(ctx: WorkspaceContext, settings: CommandSettings): Promise<string> {
  authorize(ctx, "administer");
  if (settings.isEnabled || settings.setUp || settings.folder) return "";
  const repository = await repositoryNamed(ctx, settings.repository);
  const mirror = mirrorOf(ctx, repository);
  const commit = await mirror.head(repository.defaultBranch);
  return commit ? suggestSetUp(await readRepositoryFiles({ gitDir: mirror.gitDir, commit })) : "";
}
