import type { ReportProgress } from "@/lib/adapters/thread";
import type { CoFailures } from "@/lib/engines/curation/cofailure";
import { changedFeatures, type FeatureRecord } from "@/lib/engines/curation/inventory";
import { type Candidate, scanSuite } from "@/lib/engines/curation/scan";
import type { LogAccess } from "@/lib/engines/curation/snapshot";
import type { Settings } from "@/lib/formats/config";
import type { Problem } from "@/lib/formats/problem";
import { type Commits, snapshotAt } from "./commit-snapshot";

export interface ScanRequest {
  commits: Commits;
  settings: Settings;
  now: Date;
  rejected: Set<string>;
  /** The features already stored, by id. Only those that differ come back. */
  knownDigests: Map<string, string>;
}

export interface ScanResult {
  plansScanned: number;
  logs: LogAccess;
  candidates: Candidate[];
  coFailures: CoFailures;
  problems: Problem[];
  changedFeatures: FeatureRecord[];
  goneFeatures: string[];
}

export async function scanCommits(
  { commits, settings, now, rejected, knownDigests }: ScanRequest,
  report: ReportProgress,
): Promise<ScanResult> {
  const snapshot = await snapshotAt(commits, report);
  report("Looking for candidates");
  const { plansScanned, candidates, coFailures, problems } = scanSuite(snapshot, settings, now, rejected);
  return {
    plansScanned,
    logs: snapshot.logs,
    candidates,
    coFailures,
    problems,
    changedFeatures: changedFeatures(snapshot, knownDigests),
    goneFeatures: [...knownDigests.keys()].filter((id) => !snapshot.features.has(id)),
  };
}
