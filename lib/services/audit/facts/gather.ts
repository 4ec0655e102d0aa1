import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { listAllFiles } from "@/lib/adapters/git/file-changes";
import { changedPaths } from "@/lib/adapters/git/history";
import { resolveRange } from "@/lib/adapters/git/range";
import { missingDeliverables } from "@/lib/engines/audit/baseline/named-paths";
import { shareFindings } from "@/lib/engines/audit/baseline/share-findings";
import type { AuditFacts, TaskFacts } from "@/lib/engines/audit/facts";
import type { PrioritySettings } from "@/lib/engines/audit/flags/priority";
import { findPassages } from "@/lib/engines/audit/memory/passages";
import { unique } from "@/lib/engines/collections";
import type { TestIdentity } from "@/lib/engines/review/test-change";
import { folderOfSlug } from "@/lib/formats/compozy/layout";
import type { TaskFolder } from "@/lib/formats/compozy/task";
import { findAcross } from "./findings";
import { listTaskFiles, loadFolder, slugCalled, slugsOf } from "./folders";
import { buildMatrices } from "./matrix";
import { type Scope, scopesInHistory, scopesInRange, withGivenBaseline } from "./scope";

export interface FactsRequest {
  gitDir: string;
  head: string;
  /** Null to derive each task's baseline from history. */
  base: string | null;
  slugs: string[] | "all" | "touched";
  /** Commits that reviewers chose, by the task's path. */
  baselines: Record<string, string>;
  approved: TestIdentity[];
  /** A workspace's own, which win over the base revision's. */
  settings?: PrioritySettings;
}

async function loadFolders(ref: CommitRef, base: string | null, slugs: FactsRequest["slugs"]): Promise<TaskFolder[]> {
  const entries = await listTaskFiles(ref);
  const known = slugsOf(entries);
  const changed = slugs === "touched" && base ? await changedPaths(ref.gitDir, base, ref.commit) : null;
  const chosen = Array.isArray(slugs)
    ? unique(slugs.map((name) => slugCalled(name, known)))
    : known.filter((slug) => !changed || changed.some((path) => path.startsWith(`${folderOfSlug(slug)}/`)));
  const folders: TaskFolder[] = [];
  for (const slug of chosen) folders.push(await loadFolder(ref, entries, slug));
  return folders;
}

async function scopesOf(
  ref: CommitRef,
  folders: TaskFolder[],
  { base, slugs, baselines }: FactsRequest,
): Promise<Scope[]> {
  const scopes: Scope[] = [];
  for (const folder of folders)
    for (const scope of await (base
      ? scopesInRange(ref, base, folder, slugs === "touched")
      : scopesInHistory(ref, folder))) {
      const given = baselines[scope.task.path];
      scopes.push(given ? await withGivenBaseline(ref, scope, given) : scope);
    }
  return scopes;
}

/** All that an audit learns from git. It throws if the base, the head or a slug is not there. This is work for the engine thread. */
export async function gatherAuditFacts(request: FactsRequest): Promise<AuditFacts> {
  const { gitDir, approved } = request;
  const range = await resolveRange({ gitDir, base: request.base ?? request.head, head: request.head });
  const [ref, base] = [{ gitDir, commit: range.head }, request.base === null ? null : range.base];
  const folders = await loadFolders(ref, base, request.slugs);
  if (!base && folders.length === 0)
    throw new Error("There is nothing to audit: no base was given, and no task is committed in .compozy/tasks.");

  const scopes = await scopesOf(ref, folders, { ...request, base });
  const { concerning, lacksOf, findings, problems, notes, settings } = await findAcross(
    { ref, base, approved, settings: request.settings },
    scopes,
  );
  const entries = await listAllFiles(ref);
  const paths = entries.map(({ path }) => path);
  const tasks = [...(await buildMatrices(ref, entries, scopes))].map(([scope, matrix]): TaskFacts => {
    const { folder, task, baseline, commits } = scope;
    return {
      ...{ slug: folder.slug, task, baseline, ...matrix, lacks: [...scope.lacks, ...lacksOf(scope), ...matrix.lacks] },
      commits: commits.map(({ commit, message, paths }) => ({ commit, message, paths })),
      missingDeliverables: missingDeliverables(task, paths),
      findings: concerning(scope),
      passages: task.memory ? findPassages(task.memory) : [],
    };
  });
  return {
    ...{ head: ref.commit, base, findings, tasks: shareFindings(tasks, findings), notes, settings },
    testCases: folders.flatMap(({ testCases }) => testCases),
    knownBugs: folders.flatMap(({ bugs }) => bugs),
    problems: [...folders.flatMap((folder) => folder.problems), ...problems],
  };
}
