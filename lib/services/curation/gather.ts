import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { listFileVersions } from "@/lib/adapters/git/history";
import { unique } from "@/lib/engines/collections";
import { type Budgeted, withinBudget } from "@/lib/engines/curation/budget";
import type { CurationItem } from "@/lib/engines/curation/evaluate";
import { groundOf } from "@/lib/engines/curation/ground";
import { historyOf } from "@/lib/engines/curation/history";
import { type Protection, protectionOf } from "@/lib/engines/curation/protection";
import { scanSuite } from "@/lib/engines/curation/scan";
import type { FeatureSnapshot, LogAccess, Snapshot } from "@/lib/engines/curation/snapshot";
import { tasksOf } from "@/lib/engines/curation/tasks";
import { criteriaOf } from "@/lib/engines/curation/tracing";
import type { Settings } from "@/lib/formats/config";
import { featureOfTask, testKey } from "@/lib/formats/ids";
import { featureOfPlanPath, PLANS_FOLDER } from "@/lib/formats/paths";
import type { Problem } from "@/lib/formats/problem";
import { encodeText } from "@/lib/formats/text";
import type { GatheredItem } from "../proposals/kind";
import { ownersAt } from "../proposals/owners";
import { type Commits, snapshotAt } from "../scan/commit-snapshot";
import type { CurationEvidence, FeatureBasis, PassBasis } from "./basis";

export type Selection =
  | { for: "draft"; only: string[] | null; busyFeatures: Set<string> }
  | { for: "refresh"; testsByFingerprint: Map<string, string[]> };

export interface PassQuery {
  commits: Commits;
  settings: Settings;
  now: Date;
  task: string | null;
  rejected: Set<string>;
  selection: Selection;
}

export interface GatheredPass {
  items: GatheredItem[];
  basis: PassBasis;
  registryProblem: Problem | null;
}

const featuresOf = (items: CurationItem[]): string[] =>
  unique(items.flatMap(({ finding }) => finding.tests.map(({ feature }) => feature)));

async function lastCommitTimes(specs: CommitRef): Promise<Map<string | null, number>> {
  const versions = await listFileVersions(specs, [PLANS_FOLDER]);
  return new Map(versions.reverse().map(({ path, date }) => [featureOfPlanPath(path), Date.parse(date)]));
}

async function select(
  { commits, settings, selection }: PassQuery,
  snapshot: Snapshot,
  found: CurationItem[],
): Promise<Budgeted & { busyPlans: string[] }> {
  if (selection.for === "refresh") {
    const known = selection.testsByFingerprint;
    const stillFound = new Set(found.map(({ finding }) => finding.fingerprint));
    const unsettled = new Set([...known].flatMap(([fingerprint, tests]) => (stillFound.has(fingerprint) ? [] : tests)));
    const isSuccessor = ({ finding, decision }: CurationItem): boolean =>
      decision !== "rejected" && finding.tests.some((test) => unsettled.has(testKey(test)));
    return {
      items: found.filter((item) => known.has(item.finding.fingerprint) || isSuccessor(item)),
      deferredPlans: [],
      busyPlans: [],
    };
  }
  const wanted = found.filter(
    ({ finding, decision }) => decision !== "rejected" && (selection.only?.includes(finding.fingerprint) ?? true),
  );
  // Two pull requests that are each safe can be unsafe together, so a plan takes part in one at a time.
  const busy = wanted.filter(({ finding }) => finding.tests.some(({ feature }) => selection.busyFeatures.has(feature)));
  const times = commits.specs ? await lastCommitTimes(commits.specs) : new Map();
  const free = wanted.filter((item) => !busy.includes(item));
  const budgeted = withinBudget(
    free,
    groundOf(snapshot),
    settings.scan_budget_plans,
    (feature) => times.get(feature) ?? 0,
  );
  return { ...budgeted, busyPlans: featuresOf(busy).filter((feature) => selection.busyFeatures.has(feature)) };
}

export function featureBasis(feature: FeatureSnapshot, ownersOf: (path: string) => string[]): FeatureBasis {
  if (!feature.plan) throw new Error(`${feature.id} has a finding but no plan.`);
  const { path, blob, content } = feature.plan;
  const criteria = criteriaOf(feature).defined.map(({ id, text }) => ({ id, text }));
  return {
    path,
    blob,
    bytes: encodeText(content.source).toString("base64"),
    criteria,
    owners: ownersOf(path),
    protection: protectionOf(feature),
  };
}

/** Runs on the engine thread. */
export async function gatherPass(query: PassQuery): Promise<GatheredPass> {
  const started = performance.now();
  const snapshot = await snapshotAt(query.commits);
  const scan = scanSuite(snapshot, query.settings, query.now, query.rejected);
  const { items, deferredPlans, busyPlans } = await select(query, snapshot, scan.items);
  const featureOf = (id: string): FeatureSnapshot => snapshot.features.get(id) as FeatureSnapshot;
  const ownersOf = await ownersAt(query.commits.specs);
  const taskFeature = query.task ? snapshot.features.get(featureOfTask(query.task)) : undefined;

  return {
    items: items.map(({ finding, amendment, isOptional }) => {
      const timelines = Object.fromEntries(
        finding.tests.map((test) => [testKey(test), historyOf(featureOf(test.feature), test.testId).timeline]),
      );
      return {
        fingerprint: finding.fingerprint,
        evidence: { finding, timelines } satisfies CurationEvidence,
        amendment,
        isOptional,
      };
    }),
    basis: {
      features: Object.fromEntries(featuresOf(items).map((id) => [id, featureBasis(featureOf(id), ownersOf)])),
      logs: snapshot.logs,
      task: (taskFeature && tasksOf(taskFeature).find(({ id }) => id === query.task)) ?? null,
      testsInSuite: [...snapshot.features.values()].reduce(
        (sum, { plan }) => sum + (plan?.content.tests.length ?? 0),
        0,
      ),
      scan: {
        plansScanned: scan.plansScanned - deferredPlans.length,
        deferredPlans: deferredPlans.length,
        busyPlans: busyPlans.length,
        durationMs: Math.round(performance.now() - started),
      },
    },
    registryProblem: taskFeature?.registryProblem ?? null,
  };
}

/** Runs on the engine thread. A feature with no files left has no entry. */
export async function readProtections({
  commits,
  features,
}: {
  commits: Commits;
  features: string[];
}): Promise<{ logs: LogAccess; protections: Map<string, Protection> }> {
  const snapshot = await snapshotAt(commits);
  const present = features.flatMap((id) => snapshot.features.get(id) ?? []);
  return { logs: snapshot.logs, protections: new Map(present.map((feature) => [feature.id, protectionOf(feature)])) };
}
