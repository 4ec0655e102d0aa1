import { z } from "zod";
import { type HarnessRun, type Transaction, toJson } from "@/lib/adapters/database/client";
import { questionNotes } from "@/lib/engines/dispatch/notes";
import { objectionTo, takeAnswer } from "@/lib/engines/harness/apply/questions";
import type { Answer } from "@/lib/engines/harness/apply/run";
import { recordActivity } from "../../activity/record";
import { listAgents } from "../../agents/settings";
import { authorize, requireUser, type WorkspaceContext } from "../../context";
import { writeTrace } from "../../dispatch/trace";
import { parseInput, ServiceError } from "../../errors";
import { lineField } from "../../fields";
import { withdrawProposal } from "../../proposals/decline";
import type { LoadedProposal } from "../../proposals/kind";
import { changeProposal, loadProposal } from "../../proposals/store";
import { fixableFiles, readFixable } from "./fixable";
import { recordProgress, wakeDelivery } from "./progress";
import { rowStatusOf, stateOfRun } from "./state";

const MOST_SOURCE = 500_000;
const source = z
  .string()
  .max(MOST_SOURCE, "That text is too long.")
  .regex(/^[^\0\p{Surrogate}]*$/u, "That text has a character that cannot be stored.")
  .regex(/\S/, "The code cannot be empty.");
const file = lineField("The file", 1000);

const answerInput = z.object({
  /** The number of the question, so that an answer never lands on a later one. */
  question: z.int(),
  answer: z.discriminatedUnion("choice", [
    z.object({ choice: z.literal("confirm"), line: z.string() }),
    z.object({ choice: z.literal("edit"), sources: z.record(z.string(), source) }),
    z.object({ choice: z.literal("fix_by_agent"), file, agent: lineField("The agent command") }),
    z.object({ choice: z.literal("fix_by_hand"), file, source }),
    z.object({ choice: z.enum(["exceed", "review", "waive", "accept", "retry"]) }),
    z.object({
      choice: z.enum(["use_ci", "drop", "blame_code", "blame_test", "refuse", "approve", "reject", "resume"]),
    }),
  ]),
});

const SUMMARIES: Record<Answer["choice"], string> = {
  confirm: "Confirmed a test command for this run",
  use_ci: "Chose CI's verdict over running the command",
  edit: "Repaired a test",
  drop: "Left out the items that broke",
  blame_code: "Put a failure down to the production code",
  blame_test: "Put a failure down to the test",
  fix_by_agent: "Gave an agent command authority to fix a production file",
  fix_by_hand: "Fixed a production file",
  refuse: "Gave no authority to fix the production code",
  approve: "Approved the edits that were written after the approval",
  reject: "Declined the edits that were written after the approval",
  resume: "Resumed the run",
  exceed: "Went over the budget of dispatches",
  review: "Asked for a security review",
  waive: "Went on without a security review",
  accept: "Accepted the security review's findings as a risk",
  retry: "Had an agent command try again",
};

async function requireAsking(tx: Transaction, proposal: LoadedProposal, question: number): Promise<HarnessRun> {
  const where = { proposalId: proposal.id, revision: proposal.revision, status: "blocked" };
  const row = await tx.harnessRun.findFirst({ where });
  if (row && proposal.state !== "declined" && stateOfRun(row).run.asked === question) return row;
  throw new ServiceError("conflict", "That question is no longer open. Look again.");
}

/** Authority needs both the scope limits and the file's name. A browser may have changed the line ends of its text. */
async function checkedFix(
  ctx: WorkspaceContext,
  proposal: LoadedProposal,
  row: HarnessRun,
  answer: Answer,
): Promise<Answer> {
  if (answer.choice !== "fix_by_agent" && answer.choice !== "fix_by_hand") return answer;
  if (!(await fixableFiles(ctx, proposal, row)).includes(answer.file))
    throw new ServiceError("blocked", `${answer.file} is not a production file that the plan's scope limits allow.`);
  if (answer.choice === "fix_by_hand") {
    const { lineEnd } = await readFixable(ctx, proposal, row, answer.file);
    return { ...answer, source: answer.source.replace(/\r?\n/g, lineEnd) };
  }
  if ((await listAgents(ctx)).some(({ name }) => name === answer.agent)) return answer;
  throw new ServiceError("invalid", `There is no agent command called ${answer.agent}.`);
}

/** Answers the run's one question, which resumes it. */
export async function answerRun(ctx: WorkspaceContext, number: string | number, input: unknown): Promise<void> {
  authorize(ctx, "review");
  const { id, name } = requireUser(ctx);
  const given = parseInput(answerInput, input);
  const known = await loadProposal(ctx.db, ctx, number);
  const answer = await checkedFix(ctx, known, await requireAsking(ctx.db, known, given.question), given.answer);

  await changeProposal(ctx, number, async (tx, proposal) => {
    const { run: before, ledger } = stateOfRun(await requireAsking(tx, proposal, given.question));
    const objection = objectionTo(before, answer, { id, name });
    if (objection) throw new ServiceError("invalid", objection);
    const run = takeAnswer(before, answer, { id, name });
    await tx.harnessRun.update({
      where: { proposalId: proposal.id },
      data: { state: toJson({ run, ledger }), status: rowStatusOf(run), leaseUntil: ctx.now() },
    });
    const entry = { summary: SUMMARIES[answer.choice], proposalNumber: proposal.number, detail: answer };
    await recordActivity(tx, ctx, { action: "harness.answered", ...entry });
    await recordProgress(tx, ctx, proposal, before, run);
    const next = run.waves ? questionNotes(run.waves, before.waves?.asked ?? 0) : [];
    if (ledger.isTraced) await writeTrace(tx, ctx, proposal.id, [{ kind: "answer", summary: entry.summary }, ...next]);
  });
  await ctx.jobs.send("harness", known.id);
  await wakeDelivery(ctx, known);
}

/** Stops whatever is running, and declines the plan. */
export async function cancelRun(ctx: WorkspaceContext, number: string | number): Promise<void> {
  authorize(ctx, "review");
  const operationId = await changeProposal(ctx, number, async (tx, proposal) => {
    const where = { proposalId: proposal.id, status: { in: ["queued", "running", "blocked"] } };
    const { count } = await tx.harnessRun.updateMany({ where, data: { status: "cancelled", progress: null } });
    if (count === 0 || proposal.state !== "applying")
      throw new ServiceError("conflict", "This plan is not being applied.");
    return withdrawProposal(tx, ctx, proposal, `Stopped by ${ctx.actor.name} while it was being applied`);
  });
  await ctx.jobs.send("operation", operationId);
}
