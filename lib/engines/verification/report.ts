import { table } from "@/lib/formats/audit/markdown";
import { shortCommit } from "@/lib/formats/ids";
import { escapeMarkdown } from "@/lib/formats/markdown-text";
import { plural, shorten } from "@/lib/formats/text";
import type { Step } from "@/lib/formats/verification/model";
import { unique } from "../collections";
import { coverageOf, type MatrixCell, matrixOf, PRIORITIES } from "./matrix";
import type { CycleState, EvidenceFile, ScenarioResult } from "./model";
import { baselineOf, isNitpick, issuesOf, scenarioTableOf, verdictOf } from "./verdict";

/** Leaves room, under a forge's 65,536, for a marker and a link. */
export const POSTED_REPORT_BYTES = 60_000;

type Row = (string | number | null)[];

interface Section {
  title: string;
  headings: string[];
  rows: Row[];
}

const URGENCY: ScenarioResult["status"][] = ["failed", "unjudged", "noted", "skipped", "passed"];

const stepLine = (step: Step): string =>
  step.kind === "http" ? `${step.call.method} ${step.call.path}` : step.kind === "run" ? step.command : step.spec;

function cellLine({ entries }: MatrixCell): string {
  const statuses = entries.map(({ result }) => result?.status ?? "pending");
  const counts = unique(statuses).map((status) => `${statuses.filter((each) => each === status).length} ${status}`);
  return counts.join(", ") || "empty";
}

/** Of every round, each file once. */
export function evidenceOf({ baseline, results, otherEvidence = [] }: CycleState): EvidenceFile[] {
  const files = [...[...baseline, ...results].flatMap(({ evidence }) => evidence), ...otherEvidence];
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

const affectedRows = ({ impact }: CycleState): Row[] =>
  impact?.affected.map(({ file, why }) => [file, why, impact.uncovered.includes(file) ? "no test imports it" : ""]) ??
  [];

function sectionsOf(state: CycleState): Section[] {
  const results = scenarioTableOf(state).sort((a, b) => URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status));
  const always = (title: string, headings: string[], rows: Row[]): Section[] => [{ title, headings, rows }];
  const ifAny: typeof always = (title, headings, rows) => (rows.length > 0 ? always(title, headings, rows) : []);
  return [
    always(
      "Phases",
      ["Phase", "Round", "Status", "Summary"],
      state.phases.map((it) => [it.phase, it.round, it.status, it.summary]),
    ),
    ifAny("Affected", ["File", "Why", "Gap"], affectedRows(state)),
    ifAny(
      "Baseline",
      ["Check", "Command", "Result"],
      baselineOf(state).map((it) => [it.name, it.command, it.hasPassed ? "passed" : `failed: ${it.summary}`]),
    ),
    always(
      "Scenarios executed",
      [
        "Scenario",
        "Source",
        "Priority",
        "Actor",
        "Preconditions",
        "Steps",
        "Expected",
        "Why needed",
        "Actual",
        "Result",
      ],
      results.map(({ scenario: it, actual, status }) => [
        it.id,
        it.source,
        it.priority,
        it.actor,
        it.preconditions,
        it.steps.map(stepLine).join("; "),
        it.expected,
        it.whyNeeded,
        actual,
        status,
      ]),
    ),
    always(
      "Matrix",
      ["Category", ...PRIORITIES],
      matrixOf(state).map(({ name, byPriority }) => [name, ...PRIORITIES.map((it) => cellLine(byPriority[it]))]),
    ),
    always(
      "Issues",
      ["Severity", "Confidence", "Location", "Scenario", "Issue"],
      issuesOf(state).map((it) => [
        isNitpick(it) ? "LOW (nitpick)" : it.severity,
        it.confidence,
        it.location,
        it.scenario,
        it.message,
      ]),
    ),
    ifAny(
      "Fixes",
      ["Round", "By", "Diagnosis", "Commits", "Outcome"],
      state.fixes.map(({ round, by, diagnosis, commits, outcome, reason }) => [
        round,
        by,
        diagnosis && `${diagnosis.file}: ${diagnosis.cause}`,
        commits.map(shortCommit).join(", "),
        reason ? `${outcome}: ${reason}` : outcome,
      ]),
    ),
    always(
      "Evidence",
      ["File", "Of", "Round"],
      evidenceOf(state).map((it) => [it.path, it.of, it.round]),
    ),
  ].flat();
}

function openingOf(state: CycleState): string[] {
  const { exit, branch, head, startHead, phase, request } = state;
  const isFixed = state.fixes.some(({ outcome }) => outcome === "kept");
  const lines = [
    request.summary,
    exit?.message ?? `The cycle is in ${phase}.`,
    isFixed
      ? `This holds for ${shortCommit(head)} on ${branch}, with the cycle's fixes. ${shortCommit(startHead)} lacks them.`
      : `Commit: ${shortCommit(startHead)}.`,
    state.scenarios.length === 0 ? (state.impact?.reason ?? "") : "",
    coverageOf(state),
  ];
  return [
    `# Verification: ${verdictOf(state) ?? "no verdict"}`,
    ...lines.filter(Boolean).map((line) => escapeMarkdown(shorten(line, 800))),
  ];
}

function sectionText({ title, headings, rows }: Section, mostRows: number, width: number): string {
  const shown = rows.slice(0, mostRows).map((row) => row.map((cell) => shorten(String(cell ?? ""), width)));
  const rest = rows.length > mostRows ? `\n\n${plural(rows.length - mostRows, "more row")} did not fit.` : "";
  return `## ${title}\n\n${table(headings, shown)}${rest}`;
}

/**
 * The report in Markdown, in which users' text and programs' output are inert. To fit `mostBytes` it shortens cells and then
 * leaves out rows; failures come first, so they go last. Pass `Infinity` for a file.
 */
export function reportOf(state: CycleState, mostBytes = POSTED_REPORT_BYTES): string {
  const [opening, sections] = [openingOf(state), sectionsOf(state)];
  let mostRows = Math.max(...sections.map(({ rows }) => rows.length));
  for (let width = 400; ; ) {
    const report = `${[...opening, ...sections.map((section) => sectionText(section, mostRows, width))].join("\n\n")}\n`;
    if (new TextEncoder().encode(report).length <= mostBytes || mostRows === 0) return report;
    if (width > 100) width /= 2;
    else mostRows = Math.floor(mostRows * 0.75);
  }
}
