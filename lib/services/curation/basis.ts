import { LRUCache } from "lru-cache";
import { fromJson, type Proposal } from "@/lib/adapters/database/client";
import type { Amendment } from "@/lib/engines/curation/amendment";
import type { CurationItem } from "@/lib/engines/curation/evaluate";
import type { Finding } from "@/lib/engines/curation/finding";
import type { Ground } from "@/lib/engines/curation/ground";
import type { TimelineEntry } from "@/lib/engines/curation/history";
import type { Protection } from "@/lib/engines/curation/protection";
import type { LogAccess } from "@/lib/engines/curation/snapshot";
import type { FeatureTask } from "@/lib/engines/curation/tasks";
import type { Doubted } from "@/lib/engines/review/claims";
import type { Decision } from "@/lib/engines/review/proposal";
import type { Overrides } from "@/lib/formats/config";
import { type Plan, readPlan } from "@/lib/formats/plan";
import type { LoadedProposal } from "../proposals/kind";

export interface PassRequest {
  overrides: Overrides;
  /** The findings that its author picked, or null for all. */
  only: string[] | null;
}

export interface FeatureBasis {
  path: string;
  blob: string;
  /** The plan's exact bytes, in base64. */
  bytes: string;
  criteria: { id: string; text: string }[];
  owners: string[];
  protection: Protection;
}

/** Enough of the repositories to check and apply any edit of these plans without going back to git. */
export interface PlansBasis {
  features: Record<string, FeatureBasis>;
  logs: LogAccess;
}

export interface PassBasis extends PlansBasis {
  task: FeatureTask | null;
  testsInSuite: number;
  scan: { plansScanned: number; deferredPlans: number; busyPlans: number; durationMs: number };
}

export interface CurationEvidence extends Doubted {
  finding: Finding;
  /** By `testKey`. */
  timelines: Record<string, TimelineEntry[]>;
}

const MOST_CACHED_PLAN_BYTES = 16 * 1024 * 1024;
const parsedPlans = new LRUCache<string, Plan>({
  maxSize: MOST_CACHED_PLAN_BYTES,
  sizeCalculation: (plan) => plan.source.text.length,
});

export const basisOf = (proposal: Proposal): PassBasis | null => fromJson<PassBasis | null>(proposal.basis);

export function featureIn(basis: PlansBasis, id: string): FeatureBasis {
  const feature = basis.features[id];
  if (!feature) throw new Error(`${id} is not part of this proposal.`);
  return feature;
}

export function groundOfBasis(basis: PlansBasis): Ground {
  return {
    logs: basis.logs,
    protectionOf: (id) => featureIn(basis, id).protection,
    planOf(id) {
      const { blob, bytes } = featureIn(basis, id);
      const known = parsedPlans.get(blob);
      if (known) return known;
      const plan = readPlan(Buffer.from(bytes, "base64"));
      if (!plan.ok) throw new Error(`The stored plan of ${id} cannot be read.`);
      parsedPlans.set(blob, plan.value);
      return plan.value;
    },
  };
}

export function itemsOf(proposal: LoadedProposal): (CurationItem & { note: string })[] {
  return proposal.items.map(({ evidence, amendment, decision, isOptional, note }) => ({
    finding: fromJson<CurationEvidence>(evidence).finding,
    unverified: fromJson<CurationEvidence>(evidence).unverified,
    amendment: fromJson<Amendment>(amendment),
    decision: decision as Decision,
    isOptional,
    note,
  }));
}
