import { bullets, table } from "@/lib/formats/audit/markdown";
import { shortCommit } from "@/lib/formats/ids";
import { escapeMarkdown } from "@/lib/formats/markdown-text";
import type { JudgeInput } from "../judge/input";
import { commandOf } from "../judge/outcomes";
import type { JudgedFinding, JudgedRow, JudgedTask, Judgement } from "../judgement";
import type { CheckRun, RunFacts } from "../runs";
import { healthSnapshot } from "./health";

export interface Audited extends Omit<JudgeInput, "answers"> {
  title: string;
  judgement: Judgement;
}

function commands(runs: RunFacts | null): string {
  if (!runs) return "Nothing was run.";
  const listed = (checks: CheckRun[]): string =>
    table(
      ["Stage", "Command", "Chosen because", "Time", "Exit code", "Verdict"],
      checks.map((check) => [
        ...[check.stage, commandOf(check), check.reason, `${(check.durationMs / 1000).toFixed(1)} s`, check.exitCode],
        [check.verdict, check.cause].filter(Boolean).join(": "),
      ]),
    );
  const {
    probes = [],
    discovery: { refused = [] },
  } = runs;
  return [
    listed(runs.checks),
    bullets(refused.map(({ command, reason }) => `${command} was not run, because ${reason}.`)),
    probes.length > 0 ? `These ran only to learn more:\n\n${listed(probes)}` : "",
  ]
    .filter(Boolean)
    .join("\n\n");
}

function automatedCoverage(runs: RunFacts | null, tasks: JudgedTask[]): string {
  const { isSupported, signs = [] } = runs?.discovery.e2e ?? {};
  const support = !runs ? "not looked for" : isSupported ? `yes (${signs.join("; ")})` : "none found";
  const count = (rows: JudgedRow[], verdict: string): number => rows.filter((row) => row.verdict === verdict).length;
  const flows = tasks.map(({ task, flow, rows }) => [
    ...[task.name, task.priority, flow],
    ...["covers", "weak", "missing"].map((verdict) => count(rows, verdict)),
  ]);
  const headings = ["Task", "Priority", "Flow", "Covered", "Weak", "Missing"];
  return `End-to-end support: ${escapeMarkdown(support)}.${flows.length > 0 ? `\n\n${table(headings, flows)}` : ""}`;
}

const redFlags = (findings: JudgedFinding[]): string =>
  table(
    ["Flag", "Verdict", "Where", "Test", "What"],
    findings.map(({ flag, verdict, waiver, file, line, test, message, context }) => [
      ...[flag, waiver ? `${verdict}, waived by ${waiver.by}: ${waiver.reason}` : verdict, `${file}:${line}`, test],
      message + (context.length > 0 ? ` (${context.join("; ")})` : ""),
    ]),
  );

function taskSection(judged: JudgedTask, findings: JudgedFinding[]): string {
  const { task, baseline, commits, rows } = judged;
  const flags = findings
    .filter(({ tasks }) => tasks.includes(task.path))
    .map(({ flag, verdict }) => `${flag} ${verdict}`);
  const facts = {
    Path: task.path,
    "Declared status": task.status,
    Type: task.type,
    Complexity: task.complexity,
    Priority: task.priority + (task.prioritySource.isAssumed ? " (assumed)" : ""),
    Dependencies: task.dependencies.join(", "),
    "Spec sections": task.specSections.join("; "),
    Baseline: [shortCommit(baseline.commit ?? ""), baseline.reason].filter(Boolean).join(": "),
    Implementation: commits.map(({ commit }) => shortCommit(commit)).join(", "),
    Verification: judged.verification,
    Findings: flags.join(", "),
    Why: judged.reasons.join(" "),
    Action: judged.action,
    Bugs: judged.bugs.join(", "),
  };
  const matrix = rows.map(({ criterion, match, verdict, reason, confirmedBy }) => {
    const how = confirmedBy ? ` (confirmed by ${confirmedBy})` : match?.how === "inferred" ? " (inferred)" : "";
    return [criterion.text, match && `${match.test.file}:${match.test.line}${how}`, verdict ?? "unanswered", reason];
  });
  return [
    `### ${escapeMarkdown(`${task.name}: ${task.title}`)}: ${judged.verdict}`,
    bullets(Object.entries(facts).flatMap(([label, text]) => (text ? `${label}: ${text}` : []))),
    table(["Criterion", "Test", "Verdict", "Why"], matrix),
  ].join("\n\n");
}

export function writeReport(audited: Audited): string {
  const { title, facts, runs, judgement } = audited;
  const { verdict, reasons, findings, tasks, gates, bugs } = judgement;
  const sections = {
    Commands: commands(runs),
    "Automated coverage": automatedCoverage(runs, tasks),
    "Red flags": redFlags(findings),
    "Task audit": tasks.map((task) => taskSection(task, findings)).join("\n\n") || "There are no tasks.",
    "Suite health": table(["Figure", "Value"], Object.entries(healthSnapshot(audited))),
    "Quality gates": table(
      ["Gate", "Verdict", "Detail"],
      gates.map((gate) => [gate.label, gate.verdict, gate.detail]),
    ),
    "Issues filed": table(
      ["Bug", "Title", "Severity", "Priority", "Status"],
      bugs.map((bug) => [bug.id, bug.title, bug.severity, bug.priority, bug.status]),
    ),
  };
  const blocks = [
    `# ${escapeMarkdown(title)}`,
    `**${verdict}** at \`${facts.head}\`${facts.base ? `, against \`${facts.base}\`` : ""}.`,
    bullets([...reasons, ...facts.notes]),
    ...Object.entries(sections).map(([heading, text]) => `## ${heading}\n\n${text}`),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
