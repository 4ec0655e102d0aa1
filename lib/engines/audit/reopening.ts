import type { ExecutionNote } from "@/lib/formats/audit/execution-note";
import type { ReopenedStatus } from "@/lib/formats/audit/task-status";
import { shortCommit } from "@/lib/formats/ids";
import { clause } from "@/lib/formats/sentence";
import { unique } from "../collections";
import type { Refusal } from "../review/proposal";
import type { Bug, JudgedTask, Judgement } from "./judgement";

export const REOPENING_REFUSAL_LABELS: Record<string, string> = {
  not_completed: "Not completed on the default branch",
  unreadable_file: "Unreadable file",
  bug_id_taken: "The bug's number is taken",
};

export const notCompleted = (path: string, status: string | null): Refusal => ({
  code: "not_completed",
  reason: status ? `${path} is ${status} on the default branch` : `${path} is not on the default branch`,
  remedy: "There is nothing to reopen there. If the claim is in an open pull request, ask for changes on it.",
});

export const unwritable = (path: string, cause: string): Refusal => ({
  code: "unreadable_file",
  reason: `${path} cannot be edited: ${clause(cause)}`,
  remedy: "Mend the file on the default branch, then scan.",
});

export const bugIdTaken = (path: string): Refusal => ({
  code: "bug_id_taken",
  reason: `${path} has since been written for another bug`,
  remedy: "Audit the default branch again, which numbers the bugs afresh.",
});

/** One task to reopen, with all that the review and the memory note say of it. */
export interface Reopening {
  task: Pick<JudgedTask["task"], "path" | "name" | "title" | "priority">;
  reasons: string[];
  gaps: { criterion: string; file: string; line: number; verdict: "weak" | "missing"; reason: string }[];
  /** Of its red flags and its tests. */
  files: string[];
  corrections: string[];
  bugs: Bug[];
}

export function reopeningsOf({ tasks, findings, bugs }: Judgement): Reopening[] {
  return tasks
    .filter(({ verdict }) => verdict === "REOPEN")
    .map(({ task: { path, name, title, priority }, reasons, rows }) => ({
      task: { path, name, title, priority },
      reasons,
      gaps: rows.flatMap(({ criterion: { text, file, line }, verdict, reason }) =>
        verdict === "weak" || verdict === "missing" ? { criterion: text, file, line, verdict, reason } : [],
      ),
      files: [
        ...findings.filter(({ tasks: concerned }) => concerned.includes(path)).map(({ file }) => file),
        ...rows.flatMap(({ match }) => match?.test.file ?? []),
      ],
      corrections: rows.flatMap(({ criterion, match, confirmedBy }) =>
        confirmedBy
          ? `${confirmedBy} matched “${criterion.text}” to ${match ? `“${match.test.title}”` : "no test"}.`
          : [],
      ),
      bugs: bugs.filter(({ reopens }) => reopens === path),
    }));
}

export interface ApprovedReopening extends Reopening {
  status: ReopenedStatus;
  note: string;
}

/** For whoever takes these tasks up next, who reads the memory before the task. */
export function noteOf(reopened: ApprovedReopening[], head: string): ExecutionNote {
  const each = (lines: (reopening: ApprovedReopening) => string[]): string[] =>
    reopened.flatMap((reopening) => lines(reopening).map((line) => `${reopening.task.name}: ${line}`));
  return {
    "Objective Snapshot": each(({ task }) => [`“${task.title}” was audited at ${shortCommit(head)}.`]),
    "Important Decisions": each(({ status, note }) => [`reopened as ${status}. ${note}`]),
    Learnings: each(({ reasons }) => reasons),
    "Files / Surfaces": unique(reopened.flatMap(({ task, files }) => [task.path, ...files])),
    "Errors / Corrections": each(({ bugs, corrections }) => [
      ...bugs.map(({ id, title }) => `${id}, ${title}`),
      ...corrections,
    ]),
    "Ready for Next Run": each(({ gaps }) => [
      ...gaps.map(({ criterion }) => `write a strict test of “${criterion}”`),
      "resolve its bugs, and have it audited again.",
    ]),
  };
}
