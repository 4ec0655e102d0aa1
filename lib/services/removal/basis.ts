import { fromJson, type Proposal, type ProposalItem } from "@/lib/adapters/database/client";
import type { Period } from "@/lib/engines/health/backtest";
import type { RemovalGround, RemovalItem } from "@/lib/engines/removal/evaluate";
import type { JointFailures, Sighting, SoleCatch } from "@/lib/engines/removal/evidence";
import type { Decision } from "@/lib/engines/review/proposal";
import type { TestIdentity } from "@/lib/engines/review/test-change";
import type { PlansBasis } from "../curation/basis";
import type { FileEdit, LoadedProposal } from "../proposals/kind";
import type { ResultTestRow } from "../results/test-rows";
import type { FailureGroup } from "../results/view-test";
import type { CodeBasis } from "./in-code";

export interface RemovalRequest {
  tests: number[];
  reason: string;
  keep?: number;
  chosenFrom: Period | null;
}

export type VariantRow = Pick<ResultTestRow, "id" | "title" | "variant" | "runs" | "failures" | "flakes" | "strip">;

export interface TestEvidence extends Sighting {
  /** Every variant of it in the results, of which the first few have a row. */
  resultIds: number[];
  variants: VariantRow[];
}

export interface RemovalEvidence extends TestEvidence {
  reason: string;
  failureGroups: FailureGroup[];
  quarantine: { reason: string; startedAt: string; ownerName: string | null; fixBy: string } | null;
  kept: (TestEvidence & { together: JointFailures }) | null;
  /** Who rejected the removal of this same code in an earlier proposal, which makes it only a suggestion. */
  rejectedBy: string | null;
}

export type FilesBasis = ({ origin: "plan" } & PlansBasis) | ({ origin: "code" } & CodeBasis);

export interface RemovalBasis {
  files: FilesBasis;
  catches: SoleCatch[];
}

/** Takes tests out of the files that a basis holds. */
export interface Editor extends Pick<RemovalGround, "refusalOfEdit"> {
  editsOf(tests: TestIdentity[]): FileEdit[];
}

export type Item = RemovalItem & RemovalEvidence & { note: string };

export const requestOf = ({ request }: Pick<Proposal, "request">): RemovalRequest => fromJson(request);
export const basisOf = ({ basis }: Proposal): RemovalBasis | null => fromJson(basis);

export function itemsOf({ items }: LoadedProposal): Item[] {
  return items.map(({ evidence, fingerprint, decision, isOptional, note }) => ({
    ...fromJson<RemovalEvidence>(evidence),
    fingerprint,
    decision: decision as Decision,
    isOptional,
    note,
  }));
}

/** Once it is drafted its items say, since making it smaller leaves some of the request out. */
export function testIdsOf(proposal: Pick<Proposal, "request"> & { items: Pick<ProposalItem, "evidence">[] }): number[] {
  const drafted = proposal.items.flatMap(({ evidence }) => fromJson<RemovalEvidence>(evidence).resultIds);
  return drafted.length > 0 ? drafted : requestOf(proposal).tests;
}
