import { posix } from "node:path";
import { fromJson } from "@/lib/adapters/database/client";
import type { Bug } from "@/lib/engines/audit/judgement";
import { REPORT_PATH } from "@/lib/engines/audit/output";
import { pathOfBug } from "@/lib/engines/audit/output/bug";
import type { ApprovedReopening, Reopening } from "@/lib/engines/audit/reopening";
import type { Doubted } from "@/lib/engines/review/claims";
import type { Refusal } from "@/lib/engines/review/proposal";
import type { ReopenedStatus } from "@/lib/formats/audit/task-status";
import type { DecodedText } from "@/lib/formats/text";
import type { LoadedProposal } from "../proposals/kind";

export const NOTE_PATH = "memory/qa-execution.md";

export interface ReopeningRequest {
  audit: number;
}

export interface ReopeningEvidence extends Reopening, ReopeningRequest, Doubted {
  refusal: Refusal | null;
  owners: string[];
}

export interface ReopeningAmendment {
  status?: ReopenedStatus;
}

export interface ReopeningBasis {
  /** The audited commit. */
  head: string;
  report: string;
  /** Those that it may write, as the default branch has them. */
  files: Record<string, DecodedText>;
}

export type ReopeningItem = ReopeningEvidence & ApprovedReopening & { key: string; decision: string };

export function pathsOf({ task }: Reopening): { note: string; report: string; bug(bug: Bug): string } {
  const beside = (path: string): string => posix.join(posix.dirname(task.path), path);
  return { note: beside(NOTE_PATH), report: beside(REPORT_PATH), bug: (bug) => beside(pathOfBug(bug)) };
}

export const itemsOf = ({ items }: LoadedProposal): ReopeningItem[] =>
  items.map(({ evidence, amendment, fingerprint: key, decision, note }) => {
    const stored = fromJson<ReopeningEvidence>(evidence);
    const status = fromJson<ReopeningAmendment>(amendment).status ?? "pending";
    return { ...stored, refusal: stored.refusal ?? stored.unverified ?? null, status, key, decision, note };
  });

export const reopenedBy = (proposal: LoadedProposal): ReopeningItem[] =>
  itemsOf(proposal).filter(({ decision, refusal }) => decision === "accepted" && !refusal);
