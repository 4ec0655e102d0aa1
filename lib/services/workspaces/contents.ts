import { processLocks } from "@/lib/adapters/database/locks";
import { openMirror } from "@/lib/adapters/git/mirror";
import { acceptsPushes, type Remote } from "@/lib/adapters/git/remote";
import { git } from "@/lib/adapters/git/run";
import { withScratchFolder } from "@/lib/adapters/scratch";
import {
  CONFIG_FILE,
  EVENTS_FOLDER,
  featureOfPath,
  PLANS_FOLDER,
  REGISTRIES_FOLDER,
  SPECS_FOLDER,
} from "@/lib/formats/paths";
import { testLanguageOf } from "@/lib/formats/test-code/files";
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
  if (role === "code") {
    const files = paths.filter(testLanguageOf).length;
    const warning =
      files === 0
        ? "It has no test files in JavaScript, TypeScript, Python, Go or Java. Its results can still be uploaded."
        : null;
    return { found: [plural(files, "test file"), ...config], warning };
  }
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

/** A first look at a branch. With a credential, `canPush` is the forge's own word, and git is not asked. */
export function lookAt(
  remote: Remote,
  branch: string,
  canPush: boolean | undefined,
): Promise<{ paths: string[]; canPush: boolean }> {
  return withScratchFolder(async (gitDir) => {
    await openMirror(gitDir, remote, processLocks()).fetchTip(branch);
    const listing = await git(["ls-tree", "-r", "-z", "--name-only", `refs/heads/${branch}`], { cwd: gitDir });
    return { paths: listing.split("\0"), canPush: canPush ?? (await acceptsPushes(gitDir, remote, branch)) };
  });
}
