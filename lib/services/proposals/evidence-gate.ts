import { fromJson, type Transaction } from "@/lib/adapters/database/client";
import type { Doubted } from "@/lib/engines/review/claims";
import { plural } from "@/lib/formats/text";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import type { FetchedSources } from "../scan/fetch-sources";
import type { Gathered, LoadedProposal } from "./kind";
import { kindOf } from "./kinds";
import { targetRefIn } from "./target";

export interface VerifiedGathering extends Gathered {
  /** Null where no item makes a claim. */
  gate: { quotations: number; covers: number; refused: { fingerprint: string; reason: string }[] } | null;
}

/** Every proposal's items come this way. One whose claim does not hold is marked, and its kind then refuses it. */
export async function gatherVerified(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  sources: FetchedSources,
): Promise<VerifiedGathering> {
  const kind = kindOf(proposal);
  const gathered = await kind.gather(ctx, proposal, sources);
  const { byItem = [], commit } = kind.claims?.(gathered) ?? {};
  const claims = byItem.flat();
  if (claims.length === 0) return { ...gathered, gate: null };

  const target = targetRefIn(sources, proposal);
  const refusals = await ctx.engines.run("verifyClaims", {
    ref: { ...target, commit: commit ?? target.commit },
    byItem,
  });
  const items = gathered.items.map((item, index) => {
    const unverified = refusals[index];
    return unverified ? { ...item, evidence: { ...(item.evidence as object), unverified } } : item;
  });
  const refused = items.flatMap(({ fingerprint }, index) => {
    const reason = refusals[index]?.reason;
    return reason ? { fingerprint, reason } : [];
  });
  const quotations = claims.filter((claim) => claim.kind === "quote").length;
  return { ...gathered, items, gate: { quotations, covers: claims.length - quotations, refused } };
}

/** Records a draft's outcome, and later only one that differs. `proposal` is as it was before the gathering. */
export async function recordGate(
  tx: Transaction,
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  { gate }: VerifiedGathering,
): Promise<void> {
  if (!gate) return;
  const { quotations, covers, refused } = gate;
  const before = proposal.items.flatMap(({ evidence }) => fromJson<Doubted>(evidence).unverified?.reason ?? []);
  if (proposal.basis !== null && before.join() === refused.map(({ reason }) => reason).join()) return;

  const checked = [quotations > 0 && plural(quotations, "quotation"), covers > 0 && plural(covers, "covering test")];
  const [first] = refused;
  const outcome = first ? `refused ${plural(refused.length, "item")}, since ${first.reason}` : "the evidence holds";
  await recordActivity(tx, ctx, {
    action: first ? "gate.failed" : "gate.passed",
    summary: `Checked ${checked.filter(Boolean).join(" and ")}: ${outcome}`,
    proposalNumber: proposal.number,
    detail: gate,
  });
}
