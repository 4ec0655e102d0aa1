import { readBlobs } from "@/lib/adapters/git/blobs";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { listFileVersions } from "@/lib/adapters/git/history";
import { groupBy } from "@/lib/engines/collections";
import { goneCriteria } from "@/lib/engines/curation/orphans";
import {
  type CriteriaDocument,
  type CriterionRemoval,
  criterionKey,
  type RepositoryRole,
  type Snapshot,
} from "@/lib/engines/curation/snapshot";
import { readFeatureDocument } from "@/lib/formats/criteria";
import { decodeText } from "@/lib/formats/text";

/** For each criteria document, by its blob id: the latest commit before which each criterion was defined. */
export type HistoryCache = Map<string, Map<string, CriterionRemoval>>;

const MOST_VERSIONS_READ = 50;
const keyOf = ({ repository, path, blob }: CriteriaDocument): string => `${repository} ${path} ${blob}`;

async function readHistories(ref: CommitRef, documents: CriteriaDocument[], cache: HistoryCache): Promise<void> {
  const byPath = groupBy(
    await listFileVersions(
      ref,
      documents.map(({ path }) => path),
    ),
    ({ path }) => path,
  );
  const changes = documents.flatMap((document) => {
    const removals = new Map<string, CriterionRemoval>();
    cache.set(keyOf(document), removals);
    const versions = (byPath.get(document.path) ?? []).slice(0, MOST_VERSIONS_READ);
    return versions.flatMap(({ previousBlob, commit, author, date, subject }) =>
      previousBlob ? { previousBlob, removals, by: { commit, author, date, subject } } : [],
    );
  });
  await readBlobs(
    ref.gitDir,
    changes.map(({ previousBlob }) => previousBlob),
    (index, content) => {
      const change = changes[index];
      if (!change || "obstacle" in content) return;
      for (const { id, text } of readFeatureDocument(decodeText(content).text).section?.defined ?? []) {
        if (!change.removals.has(id)) change.removals.set(id, { ...change.by, text });
      }
    },
  );
}

/** Adds, for each criterion that a test cites and that is gone, the commit that removed it. */
export async function withRemovals(
  snapshot: Snapshot,
  refs: Record<RepositoryRole, CommitRef | null>,
  cache: HistoryCache,
): Promise<Snapshot> {
  const gone = goneCriteria(snapshot);
  const documentsOf = (feature: string): CriteriaDocument[] =>
    snapshot.features.get(feature)?.documents.filter(({ content }) => content.section) ?? [];
  const wanted = new Map(
    gone.flatMap(({ feature }) => documentsOf(feature)).map((document) => [keyOf(document), document]),
  );
  for (const key of cache.keys()) if (!wanted.has(key)) cache.delete(key);

  const unknown = [...wanted.values()].filter((document) => !cache.has(keyOf(document)));
  for (const [repository, documents] of groupBy(unknown, (document) => document.repository)) {
    const ref = refs[repository];
    if (ref) await readHistories(ref, documents, cache);
  }
  const removals = gone.flatMap(({ feature, criterion }) =>
    documentsOf(feature).flatMap((document) => {
      const removal = cache.get(keyOf(document))?.get(criterion);
      return removal ? [[criterionKey(feature, criterion), removal] as const] : [];
    }),
  );
  return { ...snapshot, removals: new Map(removals) };
}
