import { Mutex } from "async-mutex";
import { LRUCache } from "lru-cache";
import { type CommitRef, commitSource } from "@/lib/adapters/git/commit-source";
import type { ReportProgress } from "@/lib/adapters/thread";
import type { LogAccess, Snapshot } from "@/lib/engines/curation/snapshot";
import { type HistoryCache, withRemovals } from "./criterion-history";
import { loadSnapshot, type ParseCache } from "./load-snapshot";

/** A workspace's repositories at fixed commits. */
export interface Commits {
  workspaceId: string;
  specs: CommitRef | null;
  orchestration: CommitRef | null;
  logs: LogAccess;
}

const WORKSPACES_KEPT = 8;
const caches = new LRUCache<string, { parsed: ParseCache; history: HistoryCache; turn: Mutex }>({
  max: WORKSPACES_KEPT,
  memoMethod: () => ({ parsed: new Map(), history: new Map(), turn: new Mutex() }),
});

export function snapshotAt(
  { workspaceId, specs, orchestration, logs }: Commits,
  report?: ReportProgress,
): Promise<Snapshot> {
  const { parsed, history, turn } = caches.memo(workspaceId);
  const sources = {
    specs: specs && commitSource(specs),
    orchestration: orchestration && commitSource(orchestration),
    logs,
  };
  return turn.runExclusive(async () =>
    withRemovals(await loadSnapshot(sources, parsed, report), { specs, orchestration }, history),
  );
}
