import type { CurationScope } from "./events";
import { formatIssueRef, type IssueRef, type TestRef } from "./ids";
import { escapeMarkdown } from "./markdown-text";
import { plural } from "./text";

export type CandidateKind = "dedup" | "retire_orphan" | "consolidate" | "rename" | "relink";

/** One test's fate. `subject` is the test that goes, is renamed or is relinked; `keep` is its survivor or new id. */
export interface ReportEntry {
  kind: CandidateKind;
  subject: TestRef;
  keep: TestRef | null;
  reason: string;
  note?: string;
}

export interface CurationReport {
  /** The task's ID or, without a task, what to call the pass. */
  name: string;
  scope: CurationScope;
  accepted: ReportEntry[];
  refused: ReportEntry[];
  plansScanned: number;
  regressionEventsConsulted: number;
  durationMs: number;
  issue: IssueRef | null;
  reviewUrl: string;
}

export const LABELS: Record<CandidateKind, string> = {
  dedup: "Dedup",
  retire_orphan: "Orphan",
  consolidate: "Consolidate",
  rename: "Rename",
  relink: "Relink",
};

function heading({ kind, subject, keep }: ReportEntry, isRefused: boolean): string {
  const start = `### ${LABELS[kind]}: \`${subject.testId}\``;
  if (isRefused) return `${start} on ${subject.feature} — REFUSED`;
  return keep && kind !== "relink" ? `${start} → \`${keep.testId}\`` : `${start} on ${subject.feature}`;
}

function acceptedEntry(entry: ReportEntry, isBrief: boolean): string {
  const { subject, keep, reason, note } = entry;
  const plans = [...new Set([subject.feature, keep?.feature ?? subject.feature])].join(" → ");
  const details = [`- Plan: ${plans}`, `- Why: ${escapeMarkdown(reason)}`];
  if (note) details.push(`- Reviewer's note: ${escapeMarkdown(note)}`);
  return [heading(entry, false), ...(isBrief ? [] : ["", ...details])].join("\n");
}

function refusedEntry(entry: ReportEntry): string {
  return `${heading(entry, true)}\n\n- Reason: ${escapeMarkdown(entry.reason)}`;
}

const section = (title: string, blocks: string[]): string => `## ${title}\n\n${blocks.join("\n\n") || "(none)"}`;

function scanSummary(report: CurationReport): string {
  return section("Scan summary", [
    [
      `- Plans scanned: ${report.plansScanned}`,
      `- Regression events consulted: ${report.regressionEventsConsulted}`,
      `- Duration: ${(report.durationMs / 1000).toFixed(2)} s`,
    ].join("\n"),
  ]);
}

function render(report: CurationReport, accepted: string[]): string {
  const counts = `${report.accepted.length} accepted, ${report.refused.length} refused`;
  return `${[
    section("Summary", [`Curation pass for ${report.name}. Scope: ${report.scope}. ${counts}.`]),
    section("Accepted candidates", accepted),
    section("Refused candidates", report.refused.map(refusedEntry)),
    scanSummary(report),
    section("How to review", [
      [
        "- Only the entries named above change; every other byte of each plan stays.",
        "- A refused candidate is not in the diff, and needs nothing from you.",
        `- The evidence and each decision are at <${report.reviewUrl}>.`,
      ].join("\n"),
    ]),
    ...(report.issue ? [`Closes ${formatIssueRef(report.issue)}`] : []),
  ].join("\n\n")}\n`;
}

/**
 * Past a forge's limit, the accepted candidates give way: first their details, then their headings. The diff still
 * tells what they were, while the refusals and the scan summary can be recovered from nowhere else.
 */
export function writePullRequestBody(report: CurationReport, limit: number): string {
  const versions = [
    report.accepted.map((entry) => acceptedEntry(entry, false)),
    report.accepted.map((entry) => acceptedEntry(entry, true)),
    [`${plural(report.accepted.length, "candidate")}, too many to list here. The diff shows each one.`],
  ];
  const body = versions.map((accepted) => render(report, accepted)).find((text) => text.length <= limit);
  if (body) return body;
  throw new Error(
    `The ${report.refused.length} refusals alone do not fit a pull request of ${limit} characters. ` +
      "Reject some of them in the review, or draft a pass from fewer candidates.",
  );
}

export function writeEmptyPassComment(report: CurationReport): string {
  const counts = `0 accepted, ${report.refused.length} refused`;
  return `${[
    `Curation pass for ${report.name} changes nothing, so there is no pull request. ${counts}.`,
    section("Refused candidates", report.refused.map(refusedEntry)),
    scanSummary(report),
  ].join("\n\n")}\n`;
}
