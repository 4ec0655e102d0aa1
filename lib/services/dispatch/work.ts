import type { CheckoutChange } from "@/lib/adapters/commands/changes";
import { changedPaths } from "@/lib/adapters/git/history";
import { unique } from "@/lib/engines/collections";
import { checkFiles } from "@/lib/engines/dispatch/files";
import { lessonFrom } from "@/lib/engines/dispatch/gotchas";
import { CAUSE_LABELS, type Setback } from "@/lib/engines/dispatch/model";
import type { Told } from "@/lib/engines/dispatch/notes";
import { proofFilesOf } from "@/lib/engines/dispatch/tasks";
import type { TaskWork } from "@/lib/formats/agents/packet";
import { messageOf } from "@/lib/formats/problem";
import { plural } from "@/lib/formats/text";
import { runAgent } from "../agents/run";
import { agentInRole } from "../agents/settings";
import { logTail } from "../commands/run";
import { allowedFiles, changeOf, previewOf, restoreFile, withFiles } from "./draft";
import { takeGotchas } from "./gotchas";
import type { DraftFile, TaskJob } from "./store";

/** The draft is saved with each checkpoint until its commit. */
const MOST_DRAFT_MB = 32;

function objectionTo(changes: CheckoutChange[]): string | null {
  const odd = changes.find(({ kind, type, content }) => type !== "file" || (kind !== "deleted" && !content));
  if (odd) return `${odd.path} is ${odd.type === "file" ? "over 8 MB" : "not a plain file"}.`;
  const bytes = changes.reduce((total, { content }) => total + (content?.length ?? 0), 0);
  return bytes > MOST_DRAFT_MB * 2 ** 20 ? `The changed files come to more than ${MOST_DRAFT_MB} MB.` : null;
}

function layOver(files: DraftFile[], changes: CheckoutChange[]): DraftFile[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const { path, content, isExecutable } of changes)
    byPath.set(path, { path, isExecutable, content: content?.toString("base64") ?? null });
  return [...byPath.values()];
}

async function repairOf(job: TaskJob): Promise<TaskWork["repair"]> {
  const { setback, tries } = job.unit;
  if (!setback || allowedFiles(job).length === 0) return null;
  const log = await logTail(job.ctx, setback.logId);
  return { attempt: Math.max(tries, 1), cause: CAUSE_LABELS[setback.cause], failure: setback.message, log };
}

/** Hands the task to its agent command, or a failed attempt to the one that repairs, and keeps what it did as the draft. */
export async function doWork(job: TaskJob): Promise<Told> {
  const { ctx, terms, checkpoint, unit, brief, head } = job;
  const repair = await repairOf(job);
  const agent = (repair && (await agentInRole(ctx, "fix", { isDedicated: true }))) || unit.agent;
  const files = [...unit.files, ...unit.kept];
  await job.report(`${agent} is ${repair ? "repairing" : "working on"} ${unit.id}`);
  const run = await withFiles(job, changeOf(job), async (session) => {
    // The task may be what mends a set-up that fails.
    await session.setUp();
    const gotchas = await takeGotchas(ctx, terms.repository, files);
    const { task, tests } = brief;
    return runAgent(ctx, session, agent, { kind: "task", plan: terms.plan, task, tests, files, repair, gotchas });
  });
  const { logId, changes } = run;
  const fail = (cause: Setback["cause"], message: string): Told => ({
    type: "failed",
    setback: { cause, message, logId },
  });
  if (!run.ok) return fail("agent", run.error);
  const { summary, blocked, lesson } = run.report;
  if (blocked) return fail("agent", `${agent} could not do it: ${blocked}`);
  const objection = objectionTo(changes);
  if (objection) return fail("unusable_file", objection);

  const written = layOver(allowedFiles(job), changes);
  const result = await previewOf(head, written.map(restoreFile)).catch(messageOf);
  if (typeof result === "string") return fail("unusable_file", result);
  // A repair may have put a file back as it was.
  const touched = await changedPaths(head.gitDir, head.commit, result.commit);
  if (touched.length === 0 && unit.files.length > 0) return fail("no_change", `${agent} changed no file. ${summary}`);

  const paths = unique([...changes.map(({ path }) => path), ...proofFilesOf(brief.tests, touched).all]);
  const wasRed = repair && unit.setback?.cause === "still_red" && changes.length > 0;
  checkpoint.draft = {
    files: written.filter(({ path }) => touched.includes(path)),
    summary: (repair && checkpoint.draft.summary) || summary,
    lesson: wasRed ? { paths, lesson: lesson?.trim() || lessonFrom(repair.failure, summary) } : null,
    seenRed: checkpoint.draft.seenRed,
  };
  const did = `${agent} ${repair ? "repaired it, which now touches" : "touched"} ${plural(touched.length, "file")}.`;
  return { type: "worked", check: checkFiles(unit.files, touched), summary: `${did} ${summary}`, logId };
}
