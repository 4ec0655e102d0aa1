import type { JudgedFinding, JudgedRow, JudgedTask, Judgement } from "@/lib/engines/audit/judgement";
import { found } from "../errors";
import { matching, pagedList, sortedList, type TablePage, type TableQuery } from "../table";

export interface TaskMatrixRow extends JudgedTask {
  flags: JudgedFinding[];
}

const WORST_FIRST = ["REOPEN", "FAIL", "PARTIAL", "BLOCKED", "PASS", "missing", "weak", "unanswered", "covers"];
const rankOf = (verdict: string): string => String(WORST_FIRST.indexOf(verdict));

export const flagsOf = ({ findings }: Judgement, { task }: JudgedTask): JudgedFinding[] =>
  findings.filter(({ tasks }) => tasks.includes(task.path));

export const taskAt = ({ tasks }: Judgement, path: string | undefined): JudgedTask =>
  found(
    tasks.find(({ task }) => task.path === path),
    "That task",
  );

export function taskMatrix(judgement: Judgement, query: TableQuery): Promise<TablePage<TaskMatrixRow>> {
  const [matches, wanted] = [matching(query), query.filters];
  const rows = judgement.tasks.filter(
    ({ task, verdict }) =>
      matches(`${task.path} ${task.title} ${task.type}`.toLowerCase()) &&
      verdict === (wanted.verdict ?? verdict) &&
      task.status === (wanted.status ?? task.status),
  );
  const ordered = sortedList(rows, query, {
    task: ({ task }) => task.path,
    verdict: ({ verdict }) => rankOf(verdict),
    status: ({ task }) => task.status,
    priority: ({ task }) => task.priority,
  });
  return pagedList(query, ordered, (task) => ({ ...task, flags: flagsOf(judgement, task) }));
}

export const originOf = ({
  match,
  confirmedBy,
  asks,
}: JudgedRow): "confirmed" | "inferred" | "named" | "runs" | "none" => {
  if (asks && !match) return "runs";
  if (confirmedBy) return "confirmed";
  return match ? (match.how === "inferred" ? "inferred" : "named") : "none";
};

export function requirementMatrix(task: JudgedTask, query: TableQuery): Promise<TablePage<JudgedRow>> {
  const [matches, { verdict, origin }] = [matching(query), query.filters];
  const rows = task.rows.filter(
    (row) =>
      matches([row.criterion.text, row.match?.test.file, row.match?.test.title].join(" ").toLowerCase()) &&
      (!verdict || verdict === (row.verdict ?? "unanswered")) &&
      (!origin || origin === originOf(row)),
  );
  return pagedList(
    query,
    sortedList(rows, query, { verdict: (row) => rankOf(row.verdict ?? "unanswered") }),
    (row) => row,
  );
}
