import { outcomeLine } from "@/lib/engines/dispatch/description";
import { activeUnit, advance } from "@/lib/engines/dispatch/machine";
import type { Phase } from "@/lib/engines/dispatch/model";
import { type Note, stepNotes, type Told } from "@/lib/engines/dispatch/notes";
import { messageOf } from "@/lib/formats/problem";
import { isServiceError } from "../errors";
import { refuseIfOftenInterrupted } from "../lease";
import { repositoryNamed } from "../proposals/target";
import { commitTask, followBranch } from "./branch";
import { changeOf, previewOf, withFiles } from "./draft";
import type { Lesson } from "./gotchas";
import { seeGreen, seeRed } from "./prove";
import { publish } from "./publish";
import { reviewSecurity } from "./security";
import { type Checkpoint, type Job, statusOf, type TaskJob } from "./store";
import type { DispatchStatus } from "./view-types";
import { doWork } from "./work";

async function reviewTask(job: TaskJob): Promise<Told> {
  const { ctx, unit, head } = job;
  await job.report(`Reviewing the security of ${unit.id}`);
  const files = changeOf(job);
  const reviewed = { unit, touched: files.map(({ path }) => path), result: await previewOf(head, files) };
  return withFiles(job, files, (session) => reviewSecurity(ctx, session, reviewed));
}

const PHASES: Record<Phase, (job: TaskJob) => Promise<Told>> = {
  work: doWork,
  red: seeRed,
  green: seeGreen,
  security: reviewTask,
  commit: commitTask,
};

/** All that is saved together after a step. */
export interface Taken {
  checkpoint: Checkpoint;
  status: DispatchStatus;
  notes: Note[];
  lesson: Lesson | null;
}

function taking(checkpoint: Checkpoint, told: Told): Taken {
  const progress = advance(checkpoint.progress, told);
  const lesson = told.type === "green" ? checkpoint.draft.lesson : null;
  const notes = stepNotes(checkpoint.progress, told, progress);
  return { checkpoint: { ...checkpoint, progress }, status: statusOf(progress), notes, lesson };
}

async function finish(job: Job): Promise<Taken> {
  await job.report("Opening the pull request");
  const pullRequest = await publish(job);
  const result = pullRequest ? `Opened pull request #${pullRequest.number}.` : "There is nothing for a pull request.";
  const summary = `The dispatch has finished, with ${outcomeLine(job.checkpoint.progress)} ${result}`;
  const notes: Note[] = [{ kind: "end", summary, detail: pullRequest ?? undefined }];
  return { checkpoint: { ...job.checkpoint, pullRequest }, status: "finished", notes, lesson: null };
}

/** Takes the step that the checkpoint is at. Whatever is not the task's fault becomes a question, and costs no try. */
export async function takeStep(held: Omit<Job, "repository" | "head">): Promise<Taken> {
  const { ctx, terms, signal } = held;
  const checkpoint = { ...structuredClone(held.checkpoint), interruptions: 0 };
  try {
    refuseIfOftenInterrupted(held.checkpoint.interruptions);
    const repository = await repositoryNamed(ctx, terms.repository);
    const head = await followBranch(ctx, repository, terms, checkpoint);
    checkpoint.head = head.commit;
    const job = { ...held, checkpoint, repository, head };
    const unit = activeUnit(checkpoint.progress);
    if (!unit) return await finish(job);
    const brief = terms.briefs.find(({ id }) => id === unit.id);
    if (!brief) throw new Error(`${unit.id} is not a task of the plan.`);
    return taking(checkpoint, await PHASES[unit.phase]({ ...job, unit, brief }));
  } catch (cause) {
    if (signal.aborted || ctx.closing.aborted) throw cause;
    if (!isServiceError(cause))
      ctx.log.error({ err: cause, workspace: ctx.workspace.slug }, "A dispatch's step failed");
    return taking(checkpoint, { type: "asked", question: { kind: "obstacle", text: messageOf(cause) } });
  }
}
