import { processLocks } from "@/lib/adapters/database/locks";
import { listTree } from "@/lib/adapters/git/commit-source";
import { openMirror } from "@/lib/adapters/git/mirror";
import type { Remote } from "@/lib/adapters/git/remote";
import { withScratchFolder } from "@/lib/adapters/scratch";
import {
  CONFIG_FILE,
  EVENTS_FOLDER,
  featureOfPath,
  PLANS_FOLDER,
  REGISTRIES_FOLDER,
  SPECS_FOLDER,
} from "@/lib/formats/paths";
import { plural } from "@/lib/formats/text";
import type { RepositoryRole } from "./repositories";

export interface Contents {
  found: string[];
  /** Why it may not be the repository for its role. */
  warning: string | null;
}

export function describeContents(role: RepositoryRole, paths: string[]): Contents {
  const count = (folder: string, extension: string): number =>
    paths.filter((path) => featureOfPath(path, folder, extension)).length;
  const config = paths.includes(CONFIG_FILE) ? [CONFIG_FILE] : [];
  if (role === "code") return { found: config, warning: null };
  if (role === "specs") {
    const plans = count(PLANS_FOLDER, ".md");
    const found = [plural(plans, "test plan"), plural(count(SPECS_FOLDER, ".md"), "feature spec"), ...config];
    return {
      found,
      warning: plans === 0 ? `There are no test plans in ${PLANS_FOLDER}. Is this the specs repository?` : null,
    };
  }
  const [registries, logs] = [count(REGISTRIES_FOLDER, ".md"), count(EVENTS_FOLDER, ".jsonl")];
  const warning =
    registries + logs === 0
      ? `There is nothing in ${REGISTRIES_FOLDER}/ or ${EVENTS_FOLDER}/. Is this the orchestration repository?`
      : null;
  return { found: [plural(registries, "registry", "registries"), plural(logs, "event log")], warning };
}

export function listPaths(remote: Remote, branch: string): Promise<string[]> {
  return withScratchFolder(async (gitDir) => {
    await openMirror(gitDir, remote, processLocks()).fetchTip(branch);
    const wanted = [PLANS_FOLDER, SPECS_FOLDER, REGISTRIES_FOLDER, EVENTS_FOLDER, CONFIG_FILE];
    return (await listTree({ gitDir, commit: `refs/heads/${branch}` }, wanted)).map(({ path }) => path);
  });
}
