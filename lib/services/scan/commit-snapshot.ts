import { Mutex } from "async-mutex";
import { LRUCache } from "lru-cache";
import { type CommitRef, type ListingMemory, rememberingSource } from "@/lib/adapters/git/commit-source";
import type { ReportProgress } from "@/lib/adapters/thread";
import type { LogAccess, RepositoryRole, Snapshot } from "@/lib/engines/curation/snapshot";
import { type HistoryCache, withRemovals } from "./criterion-history";
import { loadSnapshot, type ParseCache } from "./load-snapshot";

/** A workspace's repositories at fixed commits. */
export interface Commits {
  workspaceId: string;
  specs: CommitRef | null;
  orchestration: CommitRef | null;
  logs: LogAccess;
}

interface WorkspaceCache {
  listings: Record<RepositoryRole, ListingMemory>;
  parsed: ParseCache;
  history: HistoryCache;
  turn: Mutex;
}

const WORKSPACES_KEPT = 8;
const caches = new LRUCache<string, WorkspaceCache>({
  max: WORKSPACES_KEPT,
  memoMethod: () => ({
    listings: { specs: {}, orchestration: {} },
    parsed: new Map(),
    history: new Map(),
    turn: new Mutex(),
  }),
});

export function snapshotAt(
  { workspaceId, specs, orchestration, logs }: Commits,
  report?: ReportProgress,
): Promise<Snapshot> {
  const { listings, parsed, history, turn } = caches.memo(workspaceId);
  const sources = {
    specs: specs && rememberingSource(specs, listings.specs),
    orchestration: orchestration && rememberingSource(orchestration, listings.orchestration),
    logs,
  };
  return turn.runExclusive(async () =>
    withRemovals(await loadSnapshot(sources, parsed, report), { specs, orchestration }, history),
  );
}
