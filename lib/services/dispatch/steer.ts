import { z } from "zod";
import { toJson } from "@/lib/adapters/database/client";
import { outcomeLine } from "@/lib/engines/dispatch/description";
import type { Choice, Progress } from "@/lib/engines/dispatch/model";
import { answerNotes } from "@/lib/engines/dispatch/notes";
import { choicesOf, takeAnswer } from "@/lib/engines/dispatch/questions";
import { authorize, requireUser, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { changeProposal } from "../proposals/store";
import { recordNotes } from "./record";
import { checkpointOf, type Draft, NO_DRAFT, requireDispatch, statusOf } from "./store";

/** `question` is the number of the question, so that an answer never lands on a later one. */
const answerInput = z.object({ question: z.int(), choice: z.string() });

function draftAfter(draft: Draft, { question }: Progress, choice: Choice): Draft {
  if (choice === "skip") return NO_DRAFT;
  const discarded = choice === "discard" && question?.kind === "stray" ? question.files : [];
  return { ...draft, files: draft.files.filter(({ path }) => !discarded.includes(path)) };
}

/** Answers the one open question with one of its choices. That is also how a pause ends. */
export async function continueDispatch(ctx: WorkspaceContext, number: string | number, input: unknown): Promise<void> {
  authorize(ctx, "review");
  requireUser(ctx);
  const given = parseInput(answerInput, input);
  const id = await changeProposal(ctx, number, async (tx, proposal) => {
    const row = await requireDispatch(tx, ctx, number);
    const { progress: before, ...rest } = checkpointOf(row);
    if (row.status !== "blocked" || before.asked !== given.question)
      throw new ServiceError("conflict", "That question is no longer open. Look again.");
    const choices = choicesOf(before);
    const choice = choices.find((one) => one === given.choice);
    if (!choice)
      throw new ServiceError("invalid", `That does not answer the question. Choose ${choices.join(" or ")}.`);

    const progress = takeAnswer(before, choice);
    const state = toJson({ ...rest, progress, draft: draftAfter(rest.draft, before, choice) });
    const { proposalId } = row;
    await tx.dispatch.update({
      where: { proposalId },
      data: { state, status: statusOf(progress), leaseUntil: ctx.now() },
    });
    await recordNotes(tx, ctx, { proposalId, number: proposal.number }, answerNotes(before, choice, progress));
    return proposalId;
  });
  await ctx.jobs.send("dispatch", id);
}

/** Ends whatever is running. Finished tasks stay on the branch, and starting again goes on from them. */
export async function cancelDispatch(ctx: WorkspaceContext, number: string | number): Promise<void> {
  authorize(ctx, "draft");
  await changeProposal(ctx, number, async (tx, proposal) => {
    const { proposalId } = await requireDispatch(tx, ctx, number);
    const [row] = await tx.dispatch.updateManyAndReturn({
      where: { proposalId, status: { in: ["queued", "running", "blocked"] } },
      data: { status: "cancelled", progress: null },
    });
    if (!row) throw new ServiceError("conflict", "This dispatch has already ended.");
    const summary = `Cancelled the dispatch, with ${outcomeLine(checkpointOf(row).progress)}`;
    await recordNotes(tx, ctx, { proposalId, number: proposal.number }, [{ kind: "end", summary }]);
  });
}
