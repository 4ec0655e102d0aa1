import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { fromJson, type ProposalItem, toJson } from "@/lib/adapters/database/client";
import { plural } from "@/lib/formats/text";
import { DAY_MS } from "@/lib/formats/time";
import { authorize, requireUser, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { textField } from "../fields";
import type { Assessment, LoadedProposal } from "./kind";
import { kindOf } from "./kinds";
import { addRevision, markUndone, type Verdict, type VerdictChange, verdictOf } from "./revisions";
import { changeProposal, loadProposal, requireInReview } from "./store";

const decideInput = z.object({
  /** Each item with the revision at which the reviewer saw it. */
  items: z
    .array(z.object({ fingerprint: z.string(), revision: z.int() }))
    .min(1)
    .max(5000),
  decision: z.enum(["accepted", "rejected", "undecided"]).optional(),
  amendment: z.unknown().optional(),
  note: textField("A note", 2000).optional(),
  snoozeDays: z.int().min(1).max(3650).optional(),
});
export type DecideInput = z.input<typeof decideInput>;

function itemAsSeen(proposal: LoadedProposal, seen: { fingerprint: string; revision: number }): ProposalItem {
  const item = proposal.items.find(({ fingerprint }) => fingerprint === seen.fingerprint);
  if (!item)
    throw new ServiceError("conflict", "That item's evidence has changed, and it is no longer in this proposal.");
  if (item.revision === seen.revision) return item;
  throw new ServiceError(
    "conflict",
    `${item.changedBy ?? "Winnow"} changed this item first, so your change was not saved. Look again.`,
  );
}

function checkedAmendment(proposal: LoadedProposal, item: ProposalItem, amendment: unknown): unknown {
  const kind = kindOf(proposal);
  if (!kind.checkAmendment) throw new ServiceError("invalid", "This item has nothing to amend, and takes only a note.");
  return toJson(kind.checkAmendment(item, amendment));
}

function assessWith(proposal: LoadedProposal, changes: VerdictChange[]): Assessment {
  const items = proposal.items.map((item) => {
    const after = changes.find(({ fingerprint }) => fingerprint === item.fingerprint)?.after;
    if (!after) return item;
    const amendment = toJson(after.amendment) as ProposalItem["amendment"];
    return { ...item, decision: after.decision, amendment, revision: proposal.revision + 1 };
  });
  return kindOf(proposal).assess({ ...proposal, items });
}

function describe(changes: VerdictChange[], assessment: Assessment, verb: string): string {
  const only = changes.length === 1 ? assessment.items.get(changes[0]?.fingerprint ?? "") : undefined;
  return `${verb} ${only ? `${only.subject} (${only.label.toLowerCase()})` : plural(changes.length, "item")}`;
}

const VERBS = { accepted: "Accepted", rejected: "Rejected", undecided: "Reopened" };

/** Accepts, rejects or amends items, as one revision. */
export async function decide(ctx: WorkspaceContext, number: string | number, input: unknown): Promise<void> {
  authorize(ctx, "review");
  const { items, decision, amendment, note, snoozeDays } = parseInput(decideInput, input);
  const snoozedUntil =
    snoozeDays && decision === "rejected" ? new Date(ctx.now().getTime() + snoozeDays * DAY_MS).toISOString() : null;

  await changeProposal(ctx, number, async (tx, proposal) => {
    requireInReview(proposal);
    const changes = items
      .map((seen): VerdictChange => {
        const item = itemAsSeen(proposal, seen);
        if (decision) kindOf(proposal).checkDecision?.(proposal, item, decision);
        const before = verdictOf(item);
        const after: Verdict = {
          decision: decision ?? before.decision,
          amendment: amendment === undefined ? before.amendment : checkedAmendment(proposal, item, amendment),
          note: note ?? before.note,
          snoozedUntil: decision ? snoozedUntil : before.snoozedUntil,
        };
        return { fingerprint: item.fingerprint, before, after };
      })
      .filter(({ before, after }) => !isDeepStrictEqual(before, after));
    if (changes.length === 0) return;

    const assessment = assessWith(proposal, changes);
    const refused = changes.map(({ fingerprint }) => assessment.items.get(fingerprint)).find((item) => item?.isRefused);
    if (decision === "accepted" && refused) {
      throw new ServiceError(
        "blocked",
        `${refused.subject} is refused: ${refused.refusals[0]?.reason}. ${refused.refusals[0]?.remedy}`,
      );
    }
    const verb = [amendment !== undefined || !decision ? "Amended" : null, decision && VERBS[decision]]
      .filter(Boolean)
      .join(" and ");
    const summary = describe(
      changes,
      assessment,
      verb.replace(/ and \w/, (joint) => joint.toLowerCase()),
    );
    await addRevision(tx, ctx, proposal, {
      action: `review.${decision ?? "amended"}`,
      summary,
      changes,
      isUndoable: true,
    });
  });
}

/** Takes back the caller's own latest change. Returns the items that it concerned. */
export async function undo(ctx: WorkspaceContext, number: string | number): Promise<string[]> {
  authorize(ctx, "review");
  const userId = requireUser(ctx).id;
  const known = await loadProposal(ctx.db, ctx, number);
  requireInReview(known);
  const last = await ctx.db.revision.findFirst({
    where: { proposalId: known.id, userId, isUndone: false },
    orderBy: { number: "desc" },
  });
  if (!last) throw new ServiceError("blocked", "You have nothing to undo.");
  const [kind, made] = [kindOf(known), fromJson<VerdictChange[]>(last.changes)];
  if (made.length === 0 && kind.undo) return kind.undo(ctx, known, last);

  return changeProposal(ctx, number, async (tx, proposal) => {
    requireInReview(proposal);
    await markUndone(tx, last);
    const changes = made.flatMap(({ fingerprint, before, after }) => {
      const item = proposal.items.find((known) => known.fingerprint === fingerprint);
      if (!item) return [];
      if (isDeepStrictEqual(verdictOf(item), after)) return { fingerprint, before: after, after: before };
      throw new ServiceError("conflict", `${item.changedBy} has changed that item since, so it cannot be undone.`);
    });
    await addRevision(tx, ctx, proposal, {
      action: "review.undone",
      summary: `Undid "${last.summary}"`,
      changes,
      isUndoable: false,
    });
    return changes.map(({ fingerprint }) => fingerprint);
  });
}
