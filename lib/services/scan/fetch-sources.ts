import { LRUCache } from "lru-cache";
import type { Repository } from "@/lib/adapters/database/client";
import { type CommitRef, commitSource } from "@/lib/adapters/git/commit-source";
import type { Layers } from "@/lib/engines/config/resolve";
import type { LogAccess } from "@/lib/engines/curation/snapshot";
import { messageOf } from "@/lib/formats/problem";
import { type FileLayers, layersOf, readFileLayers } from "../config/layers";
import type { WorkspaceContext } from "../context";
import { fetchDefaultBranch, mirrorOf, REPOSITORY_ROLES, repositoriesOf } from "../workspaces/repositories";
import type { Commits } from "./commit-snapshot";

export interface Fetched {
  repository: Repository;
  /** After a failed fetch, the last commit that Winnow saw, if any. */
  ref: CommitRef | null;
  error: string | null;
}

export interface FetchedSources {
  fetched: Fetched[];
  commits: Commits;
  config: FileLayers;
  /** What each repository's own files set, by its commit. */
  layersAt: Map<string, FileLayers["layers"]>;
}

async function fetchOne(ctx: WorkspaceContext, repository: Repository): Promise<Fetched> {
  try {
    return { repository, ref: await fetchDefaultBranch(ctx, repository), error: null };
  } catch (error) {
    const mirror = mirrorOf(ctx, repository);
    const commit = await mirror.head(repository.defaultBranch);
    return { repository, ref: commit ? { gitDir: mirror.gitDir, commit } : null, error: messageOf(error) };
  }
}

/** Old logs still fill the pages when the new ones are out of reach, but they can clear no test for removal. */
function logAccessOf(orchestration: Fetched | undefined): LogAccess {
  if (!orchestration) return { state: "off" };
  return orchestration.error
    ? { state: "unavailable", cause: "the orchestration repository could not be fetched" }
    : { state: "read" };
}

// Every step and every poll asks for these, and a commit's files never change.
const knownConfigs = new LRUCache<string, FileLayers>({ max: 200 });

async function configAt(ref: CommitRef): Promise<FileLayers> {
  const config = knownConfigs.get(ref.commit) ?? (await readFileLayers([commitSource(ref)]));
  knownConfigs.set(ref.commit, config);
  return config;
}

/** The layers for work in one repository, whose own files hide another's. */
export async function layersFor({ workspace }: WorkspaceContext, ref: CommitRef | null): Promise<Layers> {
  return { ...layersOf(workspace), ...(ref && (await configAt(ref)).layers) };
}

/** For the workspace as a whole, the first repository that has each file gives its layer. */
async function configsOf(fetched: Fetched[]): Promise<Pick<FetchedSources, "config" | "layersAt">> {
  const config: FileLayers = { layers: {}, problems: [] };
  const layersAt: FetchedSources["layersAt"] = new Map();
  for (const { repository, ref } of fetched) {
    if (!ref || layersAt.has(ref.commit)) continue;
    const { layers, problems } = await configAt(ref);
    const place = layersAt.size > 0 ? ` This is in ${repository.name}.` : "";
    config.problems.push(...problems.map((problem) => ({ ...problem, message: problem.message + place })));
    config.layers = { ...layers, ...config.layers };
    layersAt.set(ref.commit, layers);
  }
  return { config, layersAt };
}

export async function fetchSources(ctx: WorkspaceContext): Promise<FetchedSources> {
  const workspaceId = ctx.workspace.id;
  const fetched = await Promise.all((await repositoriesOf(ctx)).map((repository) => fetchOne(ctx, repository)));
  const [specs, orchestration] = REPOSITORY_ROLES.map((role) =>
    fetched.find(({ repository }) => repository.role === role),
  );
  return {
    fetched,
    commits: {
      workspaceId,
      specs: specs?.ref ?? null,
      orchestration: orchestration?.ref ?? null,
      logs: logAccessOf(orchestration),
    },
    ...(await configsOf(fetched)),
  };
}
