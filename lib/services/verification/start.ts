import { randomBytes } from "node:crypto";
import { z } from "zod";
import { storableText, type Verification } from "@/lib/adapters/database/client";
import type { Scenario } from "@/lib/formats/verification/model";
import { commandsBlock } from "../commands/run";
import { commandSettingsOf } from "../commands/settings";
import { authorize, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { agentsForCycle, programsFor } from "./agents";
import { requireRequest } from "./reading";
import {
  CYCLE_BRANCHES,
  isUnfinished,
  probesOf,
  QUEUED,
  recordOnVerification,
  requireVerification,
  verificationUrl,
} from "./store";
import { findSubject } from "./subject";
import { FIXERS, type Fixer, type VerificationInput, type VerificationSource } from "./view-types";

const termsInput = z.object({
  // Not trimmed, since a fault is named by its line.
  request: z.string("A request is needed.").regex(/^[^\0\p{Surrogate}]*$/u, "The request is not plain text."),
  fixer: z.enum(FIXERS, "Fixes come from an agent, a person or nobody.").optional(),
  wantsProbes: z.boolean().default(false),
});

export interface Started {
  number: number;
  url: string;
}

async function start(ctx: WorkspaceContext, given: VerificationInput, probes: Scenario[]): Promise<Started> {
  const { request, wantsProbes, fixer: chosen } = parseInput(termsInput, given);
  requireRequest(request);
  const { repository, ...subject } = await findSubject(ctx, given);
  const settings = await commandSettingsOf(ctx, repository.name);
  const block = commandsBlock(settings);
  if (block) throw new ServiceError("blocked", block);
  const fixer = chosen ?? ((await agentsForCycle(ctx)).fix ? "agent" : "person");
  // Now, while there is someone to tell that a command is missing or may not run.
  await programsFor(ctx, settings, { fixer, wantsProbes });

  const { id, number } = await ctx.db.$transaction(async (tx) => {
    const { id: workspaceId, cyclesNumbered: number } = await tx.workspace.update({
      where: { id: ctx.workspace.id },
      data: { cyclesNumbered: { increment: 1 } },
    });
    const title = storableText(subject.title);
    const row = await tx.verification.create({
      select: { id: true, number: true, head: true },
      data: {
        ...{ ...subject, ...QUEUED, workspaceId, number, title, repository: repository.name, source: given.source },
        ...{ request, fixer, wantsProbes, probes: JSON.stringify(probes) },
        ...{ createdBy: ctx.actor.name, createdAt: ctx.now(), updatedAt: ctx.now() },
        // Another workspace may count its own verifications of the same repository.
        cycleBranch: `${CYCLE_BRANCHES}${number}-${randomBytes(3).toString("hex")}`,
      },
    });
    await recordOnVerification(tx, ctx, row, {
      action: "started",
      summary: `Started verification ${number}: ${title}`,
    });
    return row;
  });
  await ctx.jobs.send("verification", id);
  return { number, url: verificationUrl(ctx, number) };
}

export async function startVerification(ctx: WorkspaceContext, given: VerificationInput): Promise<Started> {
  authorize(ctx, "verify");
  return start(ctx, given, []);
}

/** On what the branch, pull request or proposal holds now. For callers that have checked their own permission. */
export function startLike(ctx: WorkspaceContext, earlier: Verification, more: Scenario[] = []): Promise<Started> {
  const { repository, request, wantsProbes, branch, pullRequest, proposalNumber } = earlier;
  const [source, fixer] = [earlier.source as VerificationSource, earlier.fixer as Fixer];
  const subject = String({ branch, pull_request: pullRequest, proposal: proposalNumber }[source]);
  return start(ctx, { repository, source, subject, request, fixer, wantsProbes }, [...probesOf(earlier), ...more]);
}

/** A finished cycle never revives, so this starts another, with the same request and added probes. */
export async function runVerificationAgain(ctx: WorkspaceContext, number: number | string): Promise<Started> {
  authorize(ctx, "verify");
  const earlier = await requireVerification(ctx, number);
  if (isUnfinished(earlier))
    throw new ServiceError("conflict", "This verification is under way. Wait for it, or cancel it.");
  return startLike(ctx, earlier);
}
