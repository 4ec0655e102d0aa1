import { statSync } from "node:fs";
import { folderSource } from "@/lib/adapters/files/folder";
import { resolveSettings } from "@/lib/engines/config/resolve";
import { editedPlans } from "@/lib/engines/curation/evaluate";
import { groundOf } from "@/lib/engines/curation/ground";
import { type Scan, scanSuite } from "@/lib/engines/curation/scan";
import type { Snapshot } from "@/lib/engines/curation/snapshot";
import type { Settings } from "@/lib/formats/config";
import { PLANS_FOLDER, planPath } from "@/lib/formats/paths";
import type { Problem } from "@/lib/formats/problem";
import { encodeText } from "@/lib/formats/text";
import { checkRunOverrides, type FileLayers, readFileLayers } from "../config/layers";
import { ServiceError } from "../errors";
import { loadSnapshot } from "./load-snapshot";

export interface FolderScanRequest {
  specs: string;
  orchestration?: string;
  now: Date;
  overrides: Record<string, unknown>;
}

export interface FolderScan extends Scan {
  snapshot: Snapshot;
  settings: Settings;
}

function requireFolder(path: string, what: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory())
    throw new ServiceError("invalid", `The ${what} folder ${path} ${stats ? "is not a folder" : "does not exist"}.`);
  return path;
}

export function readFolderLayers(folder: string): Promise<FileLayers> {
  return readFileLayers([folderSource(requireFolder(folder, "repository"))]);
}

/** Scans two folders as they are, with no server, database or git. */
export async function scanFolders({ specs, orchestration, now, overrides }: FolderScanRequest): Promise<FolderScan> {
  const run = checkRunOverrides(overrides);
  const sources = {
    specs: folderSource(requireFolder(specs, "specs")),
    orchestration: orchestration === undefined ? null : folderSource(requireFolder(orchestration, "orchestration")),
  };
  const config = await readFileLayers([sources.specs, sources.orchestration ?? []].flat());
  const snapshot = await loadSnapshot({ ...sources, logs: { state: sources.orchestration ? "read" : "off" } });
  const settings = resolveSettings({ ...config.layers, run });
  const scan = scanSuite(snapshot, settings, now);

  const noPlans: Problem = {
    file: PLANS_FOLDER,
    line: 1,
    message: "There are no test plans here. Is this the specs repository?",
  };
  const isEmpty = scan.plansScanned === 0 && !scan.problems.some(({ file }) => file.startsWith("product"));
  return {
    ...scan,
    snapshot,
    settings,
    problems: [...config.problems, ...(isEmpty ? [noPlans] : []), ...scan.problems],
  };
}

export async function patchOf({ snapshot, evaluation }: FolderScan): Promise<Buffer> {
  const { createPatch } = await import("@/lib/adapters/git/patch");
  const files = editedPlans(evaluation.proposed.changes, groundOf(snapshot).planOf).map(
    ({ feature, before, after }) => ({
      path: snapshot.features.get(feature)?.plan?.path ?? planPath(feature),
      before: encodeText(before),
      after: encodeText(after),
    }),
  );
  return createPatch(files);
}
