import { type Activity, fromJson } from "@/lib/adapters/database/client";
import { unique } from "@/lib/engines/collections";
import type { DecisionReason, Payload, ProposalLink } from "@/lib/formats/notifications/payload";
import { compareText } from "@/lib/formats/text";
import { type WorkspaceContext, workspaceUrl } from "../context";
import type { LoadedProposal } from "../proposals/kind";
import { kindOf } from "../proposals/kinds";
import { loadProposal } from "../proposals/store";
import { verificationUrl } from "../verification/store";
import { DECISION_TYPE, VERIFICATION_TYPES } from "./outbox";

export function payloadOf(
  { workspace: { slug, name } }: WorkspaceContext,
  type: string,
  at: Date,
  data: Omit<Payload["data"], "workspace">,
): Payload {
  return { type, timestamp: at.toISOString(), data: { workspace: { slug, name }, ...data } };
}

const HEADLINES: Record<DecisionReason, string> = {
  drafted: "is ready for review",
  stale: "went stale, and needs a new look",
  second_approval: "waits for a second approver",
  needs_input: "needs input",
  failed: "failed",
};

const REASONS: Record<string, DecisionReason> = {
  "review.drafted": "drafted",
  "review.base_moved": "stale",
  "review.approved": "second_approval",
  "harness.asked": "needs_input",
  "dispatch.asked": "needs_input",
};

/** Owners are only a suggestion, so a proposal that cannot be assessed is still announced. */
function ownersOf(ctx: WorkspaceContext, proposal: LoadedProposal): string[] {
  try {
    const items = [...kindOf(proposal).assess(proposal).items.values()];
    return unique(items.flatMap(({ owners }) => owners)).sort(compareText);
  } catch (err) {
    ctx.log.warn({ err, proposal: proposal.number }, "Owners could not be suggested");
    return [];
  }
}

function linkTo(ctx: WorkspaceContext, { number, title, kind, state }: LoadedProposal): ProposalLink {
  return { number, title, kind, state, url: `${workspaceUrl(ctx)}/proposals/${number}` };
}

function decisionPayload(ctx: WorkspaceContext, entry: Activity, proposal: LoadedProposal): Payload {
  const reason = REASONS[entry.action] ?? (proposal.state === "needs_input" ? "needs_input" : "failed");
  const link = linkTo(ctx, proposal);
  return payloadOf(ctx, DECISION_TYPE, entry.at, {
    title: `Proposal #${proposal.number} ${HEADLINES[reason]}: ${proposal.title}`,
    url: link.url,
    summary: reason === "second_approval" ? `${entry.summary} (${entry.actorName})` : entry.summary,
    proposal: link,
    reason,
    suggested_owners: ownersOf(ctx, proposal),
  });
}

function verificationPayload(ctx: WorkspaceContext, { action, at, summary, detail }: Activity): Payload {
  const { verification: number } = fromJson<{ verification: number }>(detail);
  const title = `Verification ${number} needs a person`;
  return payloadOf(ctx, action, at, { title, url: verificationUrl(ctx, number), summary });
}

const eventOf = ({ detail }: Activity): unknown =>
  detail && typeof detail === "object" && "event" in detail ? detail.event : detail;

export async function payloadOfEntry(ctx: WorkspaceContext, entry: Activity): Promise<Payload> {
  if (VERIFICATION_TYPES.includes(entry.action)) return verificationPayload(ctx, entry);
  const proposal = entry.proposalNumber === null ? null : await loadProposal(ctx.db, ctx, entry.proposalNumber);
  if (proposal && !entry.action.startsWith("event.")) return decisionPayload(ctx, entry, proposal);
  return payloadOf(ctx, entry.action, entry.at, {
    title: `Event: ${entry.action.slice("event.".length)}`,
    url: `${workspaceUrl(ctx)}/activity/${entry.id}`,
    summary: entry.summary,
    proposal: proposal ? linkTo(ctx, proposal) : undefined,
    event: eventOf(entry),
  });
}
