import { homedir } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { processLocks } from "@/lib/adapters/database/locks";
import { listTree } from "@/lib/adapters/git/commit-source";
import { openMirror } from "@/lib/adapters/git/mirror";
import { isLocalPath, listRemoteBranches, type Remote, type RemoteBranches } from "@/lib/adapters/git/remote";
import { withScratchFolder } from "@/lib/adapters/scratch";
import {
  CONFIG_FILE,
  EVENTS_FOLDER,
  featureOfPath,
  PLANS_FOLDER,
  REGISTRIES_FOLDER,
  SPECS_FOLDER,
} from "@/lib/formats/paths";
import { messageOf } from "@/lib/formats/problem";
import { plural } from "@/lib/formats/text";
import { type Context, requireOwner } from "../context";
import { parseInput, ServiceError } from "../errors";
import { lineField, textField } from "../fields";
import { REPOSITORY_ROLES, type RepositoryRole } from "./repositories";

export const repositoryInput = z.object({
  role: z.enum(REPOSITORY_ROLES),
  location: lineField("A path or URL", 1000),
  branch: textField("A branch", 200).default(""),
});
export type RepositoryInput = z.input<typeof repositoryInput>;

export interface Inspection {
  role: RepositoryRole;
  location: string;
  name: string;
  defaultBranch: string;
  commit: string;
  found: string[];
  warning: string | null;
}

function normalLocation(given: string): string {
  if (/^https?:\/\/[^/]*@|^\w+:\/\/[^/@]*:[^/@]*@/i.test(given)) {
    throw new ServiceError("invalid", "Leave the user name and password out of the URL: it is shown on pages.");
  }
  if (/^(?:(?:https?|ssh|git|file):\/\/|\w[\w.-]*@\w[\w.-]*:)/.test(given)) return given.replace(/\/+$/, "");
  const path = given.replace(/^~(?=\/)/, homedir());
  if (isLocalPath(path)) return resolve(path);
  throw new ServiceError("invalid", `"${given}" is neither an absolute path on the server nor a git URL.`);
}

function nameOf(location: string): string {
  const parts = location
    .replace(/\/?\.git$/, "")
    .split(/[/:\\]/)
    .filter(Boolean)
    .map((part) => part.replace(/[^\w.-]/g, "-"));
  return `${isLocalPath(location) ? "local" : parts.at(-2)}/${parts.at(-1)}`;
}

/** In a working copy, HEAD is only what someone has checked out today. */
function defaultBranchOf(location: string, { heads, headBranch }: RemoteBranches): string | undefined {
  const usual = ["main", "master"].filter((name) => heads.has(name));
  if (headBranch && (usual.includes(headBranch) || !isLocalPath(location) || /[^/]\.git$/.test(location)))
    return headBranch;
  return usual[0] ?? headBranch ?? [...heads.keys()][0];
}

function describeContents(role: RepositoryRole, paths: string[]): Pick<Inspection, "found" | "warning"> {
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

function listPaths(remote: Remote, branch: string): Promise<string[]> {
  return withScratchFolder(async (gitDir) => {
    await openMirror(gitDir, remote, processLocks()).fetchTip(branch);
    const wanted = [PLANS_FOLDER, SPECS_FOLDER, REGISTRIES_FOLDER, EVENTS_FOLDER, CONFIG_FILE];
    return (await listTree({ gitDir, commit: `refs/heads/${branch}` }, wanted)).map(({ path }) => path);
  });
}

/** Only the owner may do this: a location reaches whatever the server's own account can. */
export async function inspectRepository(ctx: Context, input: unknown): Promise<Inspection> {
  requireOwner(ctx);
  const { role, branch, ...given } = parseInput(repositoryInput, input);
  const location = normalLocation(given.location);
  const remote = { location };
  const unreadable = (error: unknown): never => {
    throw new ServiceError("invalid", `The ${role} repository cannot be read: ${messageOf(error)}`);
  };

  const branches = await listRemoteBranches(remote).catch(unreadable);
  const defaultBranch = branch || defaultBranchOf(location, branches);
  if (!defaultBranch) throw new ServiceError("invalid", `The ${role} repository has no commits yet.`);
  const commit = branches.heads.get(defaultBranch);
  if (!commit) {
    const known = [...branches.heads.keys()].slice(0, 5).join(", ");
    throw new ServiceError("invalid", `The ${role} repository has no branch "${defaultBranch}". It has ${known}.`);
  }
  const paths = await listPaths(remote, defaultBranch).catch(unreadable);
  return { role, location, name: nameOf(location), defaultBranch, commit, ...describeContents(role, paths) };
}
