import { isInstalled, toolVariables } from "@/lib/adapters/commands/environment";
import { OPTIONAL_INSTALLERS } from "@/lib/engines/checks/install";
import { suggestSetUp } from "@/lib/engines/checks/set-up";
import { readRepositoryFiles } from "../checks/read-files";
import { authorize, isOwner, type WorkspaceContext } from "../context";
import { repositoryNamed } from "../proposals/target";
import { mirrorOf } from "../workspaces/repositories";
import type { CommandSettings } from "./settings";

export type SuggestedSettings = Pick<CommandSettings, "setUp" | "variables">;

/** The address of a proxy or a registry may hold a password, which only the owner's own choice should hand over. */
const isPlain = (name: string): boolean => !/[@?]/.test(process.env[name] ?? "");

/** Only for a repository that has not been set up. It fills the form, so a person reads it before anything runs. */
export async function suggestSettings(ctx: WorkspaceContext, settings: CommandSettings): Promise<SuggestedSettings> {
  authorize(ctx, "administer");
  if (settings.isEnabled || settings.setUp || settings.folder || settings.wrapper || settings.variables.length > 0)
    return { setUp: "", variables: [] };
  const repository = await repositoryNamed(ctx, settings.repository);
  const mirror = mirrorOf(ctx, repository);
  const commit = await mirror.head(repository.defaultBranch);
  const missing = OPTIONAL_INSTALLERS.filter((program) => !isInstalled(program));
  return {
    setUp: commit ? suggestSetUp(await readRepositoryFiles({ gitDir: mirror.gitDir, commit }), missing) : "",
    variables: isOwner(ctx) ? toolVariables().filter(isPlain).sort() : [],
  };
}
