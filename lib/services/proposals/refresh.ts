import { isDeepStrictEqual } from "node:util";
import { type Proposal, type Transaction, toJson } from "@/lib/adapters/database/client";
import { isSameContent } from "@/lib/adapters/git/commit";
import { unique } from "@/lib/engines/collections";
import { REVIEWABLE_STATES } from "@/lib/engines/review/proposal";
import { plural } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import { type Fetched, type FetchedSources, fetchSources } from "../scan/fetch-sources";
import { gatherVerified, recordGate } from "./evidence-gate";
import type { Gathered, LoadedProposal } from "./kind";
import { kindOf } from "./kinds";
import { addRevision } from "./revisions";
import { changeProposal, loadProposal, moveProposal, proposalLock, saveItems, stateOf, stateOfItem } from "./store";
import { targetIn } from "./target";

/** The repositories that a proposal is pinned to. */
export function sourcesOf(proposal: Proposal, sources: FetchedSources): Fetched[] {
  const others: string[] = kindOf(proposal).alsoReads(proposal);
  const target = targetIn(sources, proposal);
  return sources.fetched.filter((source) => source === target || others.includes(source.repository.role));
}

export async function saveGathered(
  tx: Transaction,
  proposal: LoadedProposal,
  gathered: Gathered,
  sources: FetchedSources,
): Promise<void> {
  await saveItems(tx, proposal, gathered.items);
  const base = Object.fromEntries(
    sourcesOf(proposal, sources).map(({ repository, ref }) => [repository.role, ref?.commit]),
  );
  await tx.proposal.update({
    where: { id: proposal.id },
    data: { base, basis: toJson(gathered.basis), settings: toJson(gathered.settings) },
  });
}

/** How the outcome differs, in words; empty when a reviewer would see the same decisions lead to the same bytes. */
function differences(before: LoadedProposal, after: LoadedProposal): string[] {
  const [was, now] = [before, after].map((proposal) => {
    const assessment = kindOf(proposal).assess(proposal);
    const counting = proposal.items.filter(
      (item) => !["rejected", "suggested", "kept"].includes(stateOfItem(item, assessment)),
    );
    return {
      edits: assessment.edits,
      items: new Map(counting.map(({ fingerprint }) => [fingerprint, assessment.items.get(fingerprint)])),
    };
  });
  if (!was || !now) return [];
  const notes: string[] = [];
  for (const key of new Set([...was.items.keys(), ...now.items.keys()])) {
    const [old, current] = [was.items.get(key), now.items.get(key)];
    const refusal = current?.refusals.find(({ reason }) => !old?.refusals.some((known) => known.reason === reason));
    if (!current) notes.push(`the evidence for ${old?.subject} no longer holds`);
    else if (refusal) notes.push(`${refusal.subject} is now refused (${refusal.reason})`);
    else if (!old) notes.push(`${current.subject} needs a new look`);
    else if (old.refusals.length !== current.refusals.length) notes.push(`a refusal of ${current.subject} was lifted`);
  }
  const isRewritten = (path: string, content: Uint8Array | null): boolean =>
    !was.edits.some((edit) => edit.path === path && isSameContent(edit.content, content));
  const rewritten = now.edits
    .filter(({ path, content }) => isRewritten(path, content))
    .map(({ path }) => `${path} was edited`);
  return notes.length > 0 ? notes : rewritten;
}

/**
 * Moves a proposal onto the given commits, under `proposalLock`. If its outcome changes, that is a new revision, so an
 * approval of the old one no longer counts; the reason is returned. Commits that change nothing about it only move its base.
 */
export async function rebaseProposal(
  ctx: WorkspaceContext,
  known: LoadedProposal,
  sources: FetchedSources,
  alsoChanged: string[] = [],
): Promise<string | null> {
  const gathered = await gatherVerified(ctx, known, sources);
  return changeProposal(ctx, known.number, async (tx, proposal) => {
    if (proposal.state !== known.state) return null;
    await saveGathered(tx, proposal, gathered, sources);
    await recordGate(tx, ctx, proposal, gathered);
    const rebased = await loadProposal(tx, ctx, proposal.number);
    const notes = unique([...differences(proposal, rebased), ...alsoChanged]);
    if (notes.length === 0) return null;

    const more = notes.length > 3 ? `; and ${plural(notes.length - 3, "more change")}` : "";
    const changed = isDeepStrictEqual(rebased.base, proposal.base) ? "evidence" : "repositories";
    const reason = `The ${changed} changed: ${notes.slice(0, 3).join("; ")}${more}.`;
    await addRevision(tx, ctx, proposal, {
      action: "review.base_moved",
      summary: reason,
      changes: [],
      isUndoable: false,
    });
    await moveProposal(tx, proposal, proposal.state === "applying" ? "stale" : stateOf(proposal), reason);
    return reason;
  });
}

export function rebaseOpenProposal(
  ctx: WorkspaceContext,
  { id, number }: Pick<Proposal, "id" | "number">,
): Promise<void> {
  return ctx.locks.withLock(proposalLock(id), async () => {
    const proposal = await loadProposal(ctx.db, ctx, number);
    if (!REVIEWABLE_STATES.includes(stateOf(proposal))) return;
    // Fetched under the lock, so that a proposal never moves back to commits older than its own.
    const sources = await fetchSources(ctx);
    const target = targetIn(sources, proposal);
    if (target && !target.error) await rebaseProposal(ctx, proposal, sources);
  });
}

export async function refreshOpenProposals(ctx: WorkspaceContext): Promise<void> {
  const where = { workspaceId: ctx.workspace.id, state: { in: REVIEWABLE_STATES } };
  for (const proposal of await ctx.db.proposal.findMany({ where, select: { id: true, number: true } }))
    await rebaseOpenProposal(ctx, proposal);
}
