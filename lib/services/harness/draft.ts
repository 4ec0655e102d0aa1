import { z } from "zod";
import { toJson } from "@/lib/adapters/database/client";
import { unique } from "@/lib/engines/collections";
import { judgeCommand } from "@/lib/engines/harness/apply/guard";
import { plural, shorten } from "@/lib/formats/text";
import { recordActivity } from "../activity/record";
import { settingsOf } from "../config/layers";
import { authorize, requireUser, type WorkspaceContext } from "../context";
import { createOperation } from "../delivery/operation";
import { parseInput, ServiceError } from "../errors";
import { lineField, repositoryPath, textField } from "../fields";
import { type StartedProposal, startProposal } from "../proposals/start";
import { changeProposal, moveProposal } from "../proposals/store";
import { codeRepository } from "../workspaces/repositories";
import { type HarnessRequest, requestOf } from "./basis";

const MOST_TARGETS = 500;

const targetsField = z
  .array(repositoryPath("A target"))
  .min(1, "Name a test file, a folder or a glob.")
  .max(MOST_TARGETS, `A plan can have at most ${MOST_TARGETS} targets.`)
  .transform(unique);
const limitsField = z.array(repositoryPath("A scope limit")).max(100, "At most 100 scope limits.").default([]);

const testCommandField = textField("A test command", 2000).superRefine((line, context) => {
  const clearance = judgeCommand(line);
  if (line && clearance.verdict === "never")
    context.addIssue(`Winnow never runs that command, because ${clearance.reason}.`);
});

const planInput = z.object({
  /** May be left out where the workspace has one code repository. */
  repository: z.string().optional(),
  targets: targetsField,
  selection: z.array(lineField("A fingerprint")).max(5000).nullable().default(null),
  goal: textField("A goal", 2000).default(""),
  scope: z.object({ production: limitsField, sharedHelpers: limitsField }).prefault({}),
  testCommand: testCommandField.default(""),
  reviewAgent: lineField("An agent command's name").nullable().default(null),
  autoApprove: z.boolean().default(false),
});
export type HarnessPlanInput = z.input<typeof planInput>;

const titleOf = (targets: string[]): string =>
  `Harness plan for ${targets.length > 1 ? plural(targets.length, "target") : targets[0] === "." ? "every test" : shorten(targets[0] ?? "", 80)}`;

function autoApprover(ctx: WorkspaceContext): Pick<HarnessRequest, "autoApprovedBy" | "autoApproverId"> {
  authorize(ctx, "administer");
  const { id, name } = requireUser(ctx);
  if (settingsOf(ctx.workspace).require_second_approver)
    throw new ServiceError("blocked", "This workspace requires a second approver, so no plan can approve itself.");
  return { autoApprovedBy: name, autoApproverId: id };
}

/** Creates the plan and queues its drafting. */
export async function draftHarnessPlan(ctx: WorkspaceContext, input: HarnessPlanInput): Promise<StartedProposal> {
  authorize(ctx, "draft");
  const { repository, autoApprove, ...asked } = parseInput(planInput, input);
  const request: HarnessRequest = {
    ...asked,
    ...(autoApprove ? autoApprover(ctx) : { autoApprovedBy: null }),
    acknowledged: null,
    answers: [],
  };
  const title = titleOf(request.targets);
  return startProposal(ctx, {
    kind: "harness",
    target: "code",
    repository: (await codeRepository(ctx, repository)).name,
    title,
    summary: title.replace("Harness", "Started a harness"),
    request,
  });
}

const answerInput = z.object({ targets: targetsField.optional(), answer: textField("An answer", 2000).default("") });
export type DraftAnswer = z.input<typeof answerInput>;

function answered(
  request: HarnessRequest,
  { targets, answer }: z.output<typeof answerInput>,
  by: string,
): HarnessRequest {
  const { question } = request;
  if (!question) throw new ServiceError("conflict", "This plan is not waiting for an answer.");
  const next = { ...request, question: null };
  if (targets) return { ...next, targets };
  if (question.about === "targets") throw new ServiceError("invalid", "Name a test file, a folder or a glob.");
  if (question.about === "uncommitted") return { ...next, acknowledged: { by, files: question.files } };
  if (!answer) throw new ServiceError("invalid", "An answer is needed.");
  return { ...next, answers: [...request.answers, { question: question.text, answer, by }] };
}

/** Drafts the plan again. Other targets answer any question; for uncommitted changes, the call is the acknowledgement. */
export async function answerDraft(ctx: WorkspaceContext, number: string | number, input: DraftAnswer): Promise<void> {
  authorize(ctx, "review");
  const given = parseInput(answerInput, input);
  const operationId = await changeProposal(ctx, number, async (tx, proposal) => {
    if (proposal.kind !== "harness" || proposal.state !== "needs_input" || proposal.basis !== null)
      throw new ServiceError("conflict", "This plan is not waiting for an answer.");
    const { question } = requestOf(proposal);
    const request = answered(requestOf(proposal), given, ctx.actor.name);
    await tx.proposal.update({
      where: { id: proposal.id },
      data: { request: toJson(request), title: titleOf(request.targets) },
    });
    await moveProposal(tx, proposal, "draft");
    const isAcknowledged = question?.about === "uncommitted" && !given.targets;
    await recordActivity(tx, ctx, {
      action: isAcknowledged ? "harness.acknowledged" : "harness.answered",
      summary: isAcknowledged
        ? `Acknowledged uncommitted changes to ${plural(question.files.length, "target")}`
        : given.targets
          ? "Changed the plan's targets"
          : `Answered: ${shorten(given.answer, 200)}`,
      proposalNumber: proposal.number,
      detail: { question, ...given },
    });
    return createOperation(tx, ctx, { type: "draft", proposalId: proposal.id });
  });
  await ctx.jobs.send("operation", operationId);
}
