import type { AuditFacts } from "@/lib/engines/audit/facts";
import type { JudgedRow, JudgedTask, Judgement } from "@/lib/engines/audit/judgement";
import type { CheckRun, Discovery, RunFacts } from "@/lib/engines/audit/runs";
import { commandLineOf } from "@/lib/formats/command-line";
import { shortCommit } from "@/lib/formats/ids";
import { plural, printable, shorten } from "@/lib/formats/text";
import { problemLine } from "./output";

export interface AuditResult {
  facts: AuditFacts;
  runs: RunFacts | null;
  discovery: Discovery;
  judgement: Judgement;
  /** Null where nothing was written. */
  out: string | null;
}

const LONGEST_CRITERION = 100;
const MOST_REASONS = 6;

const testOf = ({ match }: JudgedRow): string | null => match && `${match.test.file}:${match.test.line}`;

const jsonCheck = ({ stage, words, folder, reason, durationMs, exitCode, verdict, cause, log }: CheckRun): object => ({
  ...{ stage, command: commandLineOf(words), folder, reason },
  ...{ duration_ms: durationMs, exit_code: exitCode, verdict, cause, log },
});

function jsonTask({ task, slug, verdict, reasons, rows, baseline, flow, findings, action, bugs }: JudgedTask): object {
  const { path, status, title, type, complexity, dependencies, priority } = task;
  return {
    ...{ task_path: path, declared_status: status, qa_verdict: verdict, reasons, slug, title, type, complexity },
    ...{ dependencies, priority, baseline, flow, findings, action, bugs },
    criteria: rows.map((row) => ({
      criterion: row.criterion.text,
      test: testOf(row),
      verdict: row.verdict,
      test_title: row.match?.test.title ?? null,
      matched_by: row.asks && !row.match ? "runs" : (row.match?.how ?? null),
      reason: row.reason,
    })),
  };
}

export function auditDocument({ facts, runs, discovery, judgement, out }: AuditResult): object {
  const { verdict, reasons, tasks, gates, findings, bugs } = judgement;
  return {
    ...{ verdict, reasons, head: facts.head, base: facts.base },
    tasks: tasks.map(jsonTask),
    ...{ gates, findings, bugs },
    checks: runs?.checks.map(jsonCheck) ?? [],
    probes: runs?.probes?.map(jsonCheck) ?? [],
    discovered: discovery.checks.map(({ words, ...check }) => ({ ...check, command: commandLineOf(words) })),
    refused: discovery.refused ?? [],
    coverage: runs?.coverage ?? { head: null, base: null },
    mutation_score: runs?.mutationScore ?? null,
    ...{ problems: facts.problems, notes: facts.notes, out },
  };
}

const line = (depth: number, text: string, label = ""): string =>
  `${"  ".repeat(depth)}${label.padEnd(label ? 8 : 0)}${printable(text)}`;

function checkLines(check: CheckRun): string[] {
  const { verdict, words, folder, durationMs, exitCode, reason, cause, log } = check;
  const how = [
    folder && `in ${folder}`,
    `${(durationMs / 1000).toFixed(1)} s`,
    exitCode !== null && `exit ${exitCode}`,
  ];
  return [
    line(1, `${commandLineOf(words)} (${how.filter(Boolean).join(", ")})`, verdict),
    line(5, reason),
    ...(cause ? [line(5, `${cause} See ${log}.`)] : []),
  ];
}

function runLines(runs: RunFacts | null, discovery: Discovery): string[] {
  const planned = discovery.checks.map(({ words, reason }) => line(1, `${commandLineOf(words)}: ${reason}`));
  const checks = runs?.checks.flatMap(checkLines) ?? planned;
  const troubled = (runs?.tests ?? []).filter(({ outcome }) => outcome === "failed" || outcome === "flaky");
  return [
    ...(checks.length > 0 ? checks : [line(1, "None was found.")]),
    ...(discovery.refused ?? []).map(({ command, reason }) => line(1, `${command}, because ${reason}.`, "not run")),
    ...troubled.slice(0, 20).map(({ outcome, title }) => line(1, title, outcome === "flaky" ? "suspect" : outcome)),
  ];
}

function taskLines({ task, verdict, reasons, rows }: JudgedTask): string[] {
  const gaps = rows.filter((row) => !row.asks && row.verdict !== "covers");
  const more = reasons.length - MOST_REASONS;
  return [
    line(1, `${task.path} (${task.status}): ${task.title}`, verdict),
    ...reasons.slice(0, MOST_REASONS).map((reason) => line(5, reason)),
    ...(more > 0 ? [line(5, `And ${plural(more, "more reason")}.`)] : []),
    ...(task.status === "completed" ? gaps : []).map((row) =>
      line(
        5,
        [shorten(row.criterion.text, LONGEST_CRITERION), testOf(row)].filter(Boolean).join(" → "),
        row.verdict ?? "",
      ),
    ),
  ];
}

export function auditLines({ facts, runs, discovery, judgement, out }: AuditResult): string[] {
  const { verdict, reasons, tasks, gates, findings, bugs } = judgement;
  const section = (heading: string, lines: string[]): string[] => (lines.length > 0 ? [heading, ...lines, ""] : []);
  const against = facts.base ? `, against ${shortCommit(facts.base)}` : "";
  return [
    ...section(runs ? "Checks" : "Checks that a run would start", runLines(runs, discovery)),
    ...section(
      "Red flags",
      findings.map(({ flag, verdict: own, waiver, file, line: at, message }) =>
        line(1, `${flag} ${file}:${at}: ${message}`, waiver ? "waived" : own),
      ),
    ),
    ...section("Tasks", tasks.flatMap(taskLines)),
    ...section(
      "Gates",
      gates.map((gate) => line(1, `${gate.label}: ${gate.detail}`, gate.verdict)),
    ),
    ...section(
      "Problems",
      facts.problems.map((problem) => `  ${problemLine(problem)}`),
    ),
    ...section(
      "Notes",
      facts.notes.map((note) => line(1, note)),
    ),
    printable(`${verdict} at ${shortCommit(facts.head)}${against}. ${reasons[0] ?? ""}`),
    ...(out ? [printable(`Wrote the report and ${plural(bugs.length, "bug")} to ${out}/audit.`)] : []),
  ];
}
