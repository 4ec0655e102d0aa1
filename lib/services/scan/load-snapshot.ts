import type { FileEntry, FileSource } from "@/lib/adapters/files/source";
import type { ReportProgress } from "@/lib/adapters/thread";
import { memoize } from "@/lib/engines/collections";
import type { FeatureSnapshot, LogAccess, Snapshot } from "@/lib/engines/curation/snapshot";
import { fingerprint } from "@/lib/engines/fingerprint";
import { EVENTS_FOLDER, featureOfPath, PLANS_FOLDER, REGISTRIES_FOLDER, SPECS_FOLDER } from "@/lib/formats/paths";
import type { Problem } from "@/lib/formats/problem";
import { assembleFeature, type FeatureFiles, type ParsedFile, parseFile, type Slot } from "./read-feature";

export interface Sources {
  specs: FileSource | null;
  orchestration: FileSource | null;
  logs: LogAccess;
}

type Listing = Map<string, Partial<Record<Slot, FileEntry>>>;

/** The last snapshot's parsed files. One is reused only when its blob id is the same. */
export type ParseCache = Map<string, { files: FeatureFiles; feature: FeatureSnapshot }>;

const PLACES = [
  { slot: "plan", source: "specs", folder: PLANS_FOLDER, extension: ".md" },
  { slot: "spec", source: "specs", folder: SPECS_FOLDER, extension: ".md" },
  { slot: "registry", source: "orchestration", folder: REGISTRIES_FOLDER, extension: ".md" },
  { slot: "log", source: "orchestration", folder: EVENTS_FOLDER, extension: ".jsonl" },
] as const;
const SOURCE_NAMES = ["specs", "orchestration"] as const;
const FILES_PER_REPORT = 250;

const isStrayPlan = (path: string): boolean =>
  path.startsWith(`${PLANS_FOLDER}/`) && /\/(?:FEAT|INIT)[^/]*$/i.test(path);

/** Names that differ only in letter case. Neither file is read, since either could be the one that is meant. */
function asTwins(a: FileEntry, b: FileEntry): FileEntry {
  const [path = "", other] = [a.path, b.path].sort();
  return { path, blob: `twin ${other}`, obstacle: `${other} is named for the same feature` };
}

const isSameFile = (a: FileEntry | undefined, b: FileEntry | undefined): boolean =>
  a?.blob === b?.blob && a?.path === b?.path;

const placeOf = memoize(({ path }: FileEntry) => {
  const place = PLACES.find(({ folder }) => path.startsWith(folder));
  return { place, id: place && featureOfPath(path, place.folder, place.extension) };
});

async function listFeatures(
  sources: Sources,
): Promise<{ listing: Listing; problems: Problem[]; blockedFolder: string | null }> {
  const listing: Listing = new Map();
  const problems: Problem[] = [];
  let blockedFolder: string | null = null;
  let blockedSpecs: FileEntry | null = null;

  const foldersOf = (name: string): string[] =>
    PLACES.filter(({ source }) => source === name).map(({ folder }) => folder);
  const lists = await Promise.all(SOURCE_NAMES.map((name) => sources[name]?.list(foldersOf(name)) ?? []));
  for (const entry of ([] as FileEntry[]).concat(...lists)) {
    const { place, id } = placeOf(entry);
    if (place && id) {
      const files = listing.get(id) ?? {};
      const twin = files[place.slot];
      files[place.slot] = twin ? asTwins(twin, entry) : entry;
      listing.set(id, files);
    } else if (!place || entry.path === place.folder) {
      const cause = entry.obstacle ?? "it is a file";
      problems.push({ file: entry.path, line: 1, message: `The folder was not read: ${cause}.` });
      if (place?.source === "orchestration") blockedFolder = `${entry.path} was not read: ${cause}`;
      if (place?.slot === "spec") blockedSpecs = { ...entry, obstacle: cause };
    } else if (isStrayPlan(entry.path)) {
      problems.push({
        file: entry.path,
        line: 1,
        message: `The file was not read: a plan is named ${PLANS_FOLDER}/<feature ID>.md.`,
      });
    }
  }
  // Any feature could have criteria in there, so none of them can be called gone.
  if (blockedSpecs) for (const files of listing.values()) files.spec = { ...blockedSpecs };
  return { listing, problems, blockedFolder };
}

export async function loadSnapshot(
  sources: Sources,
  cache: ParseCache = new Map(),
  report: ReportProgress = () => {},
): Promise<Snapshot> {
  const { listing, problems, blockedFolder } = await listFeatures(sources);
  const changed = new Map<string, FeatureFiles>();
  const unread = { specs: new Map<FileEntry, [string, Slot]>(), orchestration: new Map<FileEntry, [string, Slot]>() };

  for (const [id, entries] of listing) {
    const known = cache.get(id)?.files;
    const isKnown = (slot: Slot): boolean => isSameFile(known?.[slot], entries[slot]);
    if (PLACES.every(({ slot }) => isKnown(slot))) continue;
    changed.set(
      id,
      Object.fromEntries(PLACES.filter(({ slot }) => isKnown(slot)).map(({ slot }) => [slot, known?.[slot]])),
    );
    for (const { slot, source } of PLACES) {
      const entry = entries[slot];
      if (entry && !isKnown(slot)) unread[source].set(entry, [id, slot]);
    }
  }

  const total = unread.specs.size + unread.orchestration.size;
  let done = 0;
  const read = (name: (typeof SOURCE_NAMES)[number]) =>
    sources[name]?.read([...unread[name].keys()], (entry, content) => {
      const [id, slot] = unread[name].get(entry) as [string, Slot];
      const file: ParsedFile = {
        path: entry.path,
        blob: entry.blob,
        parsed: parseFile(slot, entry.obstacle ? { obstacle: entry.obstacle } : content),
      };
      Object.assign(changed.get(id) as FeatureFiles, { [slot]: file });
      if (++done % FILES_PER_REPORT === 0)
        report(`Read ${done.toLocaleString("en")} of ${total.toLocaleString("en")} files`);
    });
  await Promise.all(SOURCE_NAMES.map(read));

  for (const [id, files] of changed) {
    const digest = fingerprint(PLACES.map(({ slot }) => [files[slot]?.path, files[slot]?.blob]));
    cache.set(id, { files, feature: assembleFeature(id, digest, files) });
  }
  for (const id of cache.keys()) if (!listing.has(id)) cache.delete(id);

  const features = new Map([...listing.keys()].sort().map((id) => [id, cache.get(id)?.feature as FeatureSnapshot]));
  const logs: LogAccess = blockedFolder ? { state: "unavailable", cause: blockedFolder } : sources.logs;
  return { features, logs, removals: new Map(), problems };
}
