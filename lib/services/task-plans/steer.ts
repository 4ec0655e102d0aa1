import { z } from "zod";
import { shortCommit } from "@/lib/formats/ids";
import { plural } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { decline } from "../proposals/decline";
import type { LoadedProposal } from "../proposals/kind";
import { amendersSince, amendTaskPlan } from "./amend";
import { reasonField, versionField } from "./amendments";
import { basisOf, keyOf, versionOf } from "./basis";
import { outcomeOf } from "./outcome";
import { examineAgain, NEXT_REVISION, savePlan, withPlan } from "./revise";
import type { PlanCommand, ReviewedMiss, Ruling } from "./view";

function requireSeen(proposal: LoadedProposal, version: number): void {
  const { document } = basisOf(proposal);
  if (version === versionOf(document)) return;
  const others = amendersSince(document, version) || "Someone";
  throw new ServiceError("conflict", `${others} changed the plan first. Look at its misses again.`);
}

/** A ruling covers the misses that are open now, and no later one. */
async function goOn(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  misses: ReviewedMiss[],
  { about, reason }: Pick<Ruling, "about" | "reason">,
): Promise<string[]> {
  const { document } = basisOf(proposal);
  const made = { by: ctx.actor.name, at: ctx.now().toISOString(), revision: NEXT_REVISION };
  const rulings = [...document.rulings, { ...made, about, reason, misses: misses.map(keyOf) }];
  return savePlan(ctx, proposal, {
    basis: await examineAgain(ctx, proposal, { ...document, rulings }),
    summary: `Went on with ${plural(misses.length, "miss", "misses")} flagged: ${reason}`,
    ...{ action: "review.overruled", isMendedInPlace: true, isUndoable: true },
  });
}

const overruleInput = z.object({ version: versionField, reason: reasonField });

/** The person's decision that a second bounce calls for, where it is to go on. */
async function overruleGates(ctx: WorkspaceContext, number: string | number, input: unknown): Promise<string[]> {
  authorize(ctx, "review");
  const { version, reason } = parseInput(overruleInput, input);
  return withPlan(ctx, number, (proposal) => {
    requireSeen(proposal, version);
    const { standing, openMisses } = outcomeOf(proposal);
    if (standing !== "needs_decision")
      throw new ServiceError("blocked", "The gates can be overruled only after a plan has bounced twice.");
    return goOn(ctx, proposal, openMisses, { about: "bounce", reason });
  });
}

const stalenessInput = z.object({ version: versionField, choice: z.enum(["redo", "go_on"]) });

async function settleStaleness(ctx: WorkspaceContext, number: string | number, input: unknown): Promise<string[]> {
  authorize(ctx, "review");
  const { version, choice } = parseInput(stalenessInput, input);
  return withPlan(ctx, number, async (proposal) => {
    requireSeen(proposal, version);
    const { drift, head } = basisOf(proposal);
    if (!drift) throw new ServiceError("blocked", "This plan is not stale.");
    const reason = `It was made at ${shortCommit(drift.planHead)}, and the repository is at ${shortCommit(head)}.`;
    if (choice === "redo") return decline(ctx, number, { reason: `Redo the plan. ${reason}` }).then(() => []);
    const misses = outcomeOf(proposal).openMisses.filter(({ isDrift }) => isDrift);
    if (misses.length === 0)
      throw new ServiceError("blocked", "The later commits cause no miss, so there is none to flag.");
    return goOn(ctx, proposal, misses, { about: "staleness", reason });
  });
}

/** Whatever a reviewer does to a plan besides deciding its items. Returns the items that changed. */
export function steerTaskPlan(ctx: WorkspaceContext, number: string | number, command: PlanCommand): Promise<string[]> {
  if (command?.type === "overrule") return overruleGates(ctx, number, command);
  if (command?.type === "staleness") return settleStaleness(ctx, number, command);
  return amendTaskPlan(ctx, number, command);
}
