import { toJson } from "@/lib/adapters/database/client";
import { begin } from "@/lib/engines/dispatch/machine";
import { forecastNote, type Note, questionNotes } from "@/lib/engines/dispatch/notes";
import { testsOf } from "@/lib/engines/dispatch/tasks";
import { GATE_WORDS } from "@/lib/engines/task-plans/gate-words";
import type { BandTable } from "@/lib/engines/task-plans/model";
import { valueAt } from "@/lib/engines/task-plans/review/rebase-edits";
import { plural } from "@/lib/formats/text";
import { readYaml, wholeFile } from "@/lib/formats/yaml";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { changeProposal } from "../proposals/store";
import { repositoryNamed } from "../proposals/target";
import type { ApprovedPlan } from "../task-plans/view";
import { fetchDefaultBranch } from "../workspaces/repositories";
import { prospectOf } from "./forecast";
import { recordNotes } from "./record";
import { type Checkpoint, checkpointOf, NO_DRAFT, statusOf, type Terms, termsOf } from "./store";
import { settingsNote } from "./trace";

/** A task goes out as it was written, since a planner may say more than Winnow reads. */
function briefsOf({ text, plan, path }: ApprovedPlan): Pick<Terms, "plan" | "briefs"> {
  const document = readYaml(wholeFile(text));
  const answers = plan.openQuestions.map(({ question, answer, proposedDefault }) => ({
    question,
    answer: answer || proposedDefault,
  }));
  const briefs = plan.tasks.map((task) => {
    const { id, title, at } = task;
    const written = document.ok ? (valueAt(document.value, at) as object) : {};
    return { id, task: { ...written, id, title }, tests: testsOf(task) };
  });
  return { plan: { id: plan.id, path, spec: plan.spec, answers }, briefs };
}

function approvalNotes({ gates, rulings, schedule: { scores }, base }: ApprovedPlan, table: BandTable): Note[] {
  const scored = `Scored ${plural(Object.keys(scores).length, "task")}, for the ${table.source} band table`;
  return [
    { kind: "scores", summary: scored, detail: { scores, table } },
    ...gates.map(({ gate, verdict, reason, misses }): Note => {
      const said = {
        pass: "passed",
        skipped: "skipped",
        bounce: `went on with ${plural(misses.length, "miss", "misses")}`,
      };
      const summary = `${GATE_WORDS[gate].label}: ${said[verdict]}`;
      return { kind: "gate", summary, detail: { gate, verdict, reason, misses, commit: base } };
    }),
    ...rulings.map((one): Note => ({ kind: "gate", summary: `${one.by} chose to go on. ${one.reason}`, detail: one })),
  ];
}

function branchOf({ plan, proposalId }: ApprovedPlan): string {
  const words = plan.id.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return `winnow/work/${[words.join("-").slice(0, 40) || "plan", proposalId.slice(-6)].join("-")}`;
}

/** Starts from the default branch as it now is. After a cancellation, it goes on from the tasks that were finished. */
export async function startDispatch(ctx: WorkspaceContext, number: string | number): Promise<void> {
  authorize(ctx, "draft");
  const { approved, earlier, units, layers, view } = await prospectOf(ctx, number);
  const { obstacles, rules, waves, table, tasks, notes: _, ...forecast } = view;
  if (obstacles.length > 0) throw new ServiceError("blocked", obstacles.join(" "));
  const { proposalId, repository } = approved;
  const { commit } = await fetchDefaultBranch(ctx, await repositoryNamed(ctx, repository));
  const before = earlier && checkpointOf(earlier);
  const isResumed = earlier && before && tasks.length < units.length;
  const [base, head] = isResumed ? [termsOf(earlier).base, before.head] : [commit, commit];

  const progress = begin(units, waves, rules, before?.progress);
  const branch = branchOf(approved);
  const terms: Terms = { number: approved.number, repository, base, branch, table, forecast, ...briefsOf(approved) };
  const checkpoint: Checkpoint = { progress, head, draft: NO_DRAFT, pullRequest: null, interruptions: 0 };
  const data = {
    ...{ terms: toJson(terms), state: toJson(checkpoint), status: statusOf(progress), claim: null },
    ...{ startedBy: ctx.actor.name, startedAt: ctx.now(), leaseUntil: ctx.now() },
  };
  await changeProposal(ctx, number, async (tx) => {
    const { count } = earlier
      ? await tx.dispatch.updateMany({ where: { proposalId, status: "cancelled", startedAt: earlier.startedAt }, data })
      : await tx.dispatch.createMany({ data: { proposalId, ...data }, skipDuplicates: true });
    if (count === 0) throw new ServiceError("conflict", "This plan has already been dispatched.");
    await recordNotes(tx, ctx, approved, [
      settingsNote(layers),
      ...approvalNotes(approved, table),
      forecastNote(forecast, waves),
      ...questionNotes(progress, before?.progress.asked ?? 0),
    ]);
  });
  await ctx.jobs.send("dispatch", proposalId);
}
