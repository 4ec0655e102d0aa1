import type { CurationScope } from "./events";
import { FEATURE_PATTERN, formatIssueRef, type IssueRef, TEST_ID_PATTERN, type TestRef } from "./ids";
import { escapeMarkdown, unescapeMarkdown } from "./markdown-text";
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

const LABELS: Record<CandidateKind, string> = {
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

/** What the step after the merge can recover from a body, whichever tool wrote it. */
export interface RecoveredReport {
  scope: CurationScope | null;
  accepted: { kind: CandidateKind; testIds: string[]; keepId: string | null }[];
  refused: { testId: string; feature: string | null; reason: string }[];
  plansScanned: number | null;
  regressionEventsConsulted: number | null;
}

const ENTRY_HEADING = /^###\s+([A-Za-z]+)[^:\n]*:(.*)$/;
const QUOTED_TEST_ID = new RegExp(`\`(${TEST_ID_PATTERN})\``, "g");
const quotedIds = (text: string): string[] => [...text.matchAll(QUOTED_TEST_ID)].flatMap((match) => match[1] ?? []);

function kindOfLabel(label: string): CandidateKind | undefined {
  if (/^retire/i.test(label)) return "retire_orphan";
  const stem = label.slice(0, 5).toLowerCase();
  return (Object.keys(LABELS) as CandidateKind[]).find((kind) => LABELS[kind].toLowerCase().startsWith(stem));
}

export function readPullRequestBody(body: string): RecoveredReport {
  const text = body.replace(/\r\n?/g, "\n");
  const count = (label: string): number | null => {
    const digits = new RegExp(String.raw`^[ \t]*[-*] \**${label}\**:\**\s*(\d[\d,]*)`, "im").exec(text)?.[1];
    return digits ? Number(digits.replaceAll(",", "")) : null;
  };
  const scope = /\bScope:\W*(dedup|retire_orphan|consolidate|rename|mixed)\b/.exec(text)?.[1];
  const report: RecoveredReport = {
    scope: (scope as CurationScope | undefined) ?? null,
    accepted: [],
    refused: [],
    plansScanned: count("Plans scanned"),
    regressionEventsConsulted: count("Regression events consulted"),
  };

  for (const block of text.split(/^(?=#{1,3}\s)/m)) {
    const [firstLine = "", ...lines] = block.split("\n");
    const [, label = "", title = ""] = ENTRY_HEADING.exec(firstLine) ?? [];
    const kind = kindOfLabel(label);
    const [before = "", after = ""] = title.split(/→|->/);
    const testIds = quotedIds(before);
    if (!kind || testIds.length === 0) continue;
    if (/\bREFUSED\b/.test(title)) {
      const feature = new RegExp(FEATURE_PATTERN).exec(block)?.[0] ?? null;
      report.refused.push(...testIds.map((testId) => ({ testId, feature, reason: reasonOf(lines) })));
    } else {
      report.accepted.push({ kind, testIds, keepId: quotedIds(after)[0] ?? null });
    }
  }
  return report;
}

function reasonOf(lines: string[]): string {
  const unwrapped = lines.join("\n").replace(/(?<=\S)\n[ \t]+(?![-*] |\s)/g, " ");
  const bullets = unwrapped.split("\n").flatMap((line) => /^\s*[-*]\s+(\S.*)$/.exec(line)?.[1] ?? []);
  const labelled = bullets.flatMap((bullet) => /^\**Reason\**:\**\s*(.+)$/i.exec(bullet)?.[1] ?? []);
  const reason = (labelled.length > 0 ? labelled : bullets).map((bullet) => bullet.trim()).join("; ");
  return unescapeMarkdown(reason) || "refused, with no reason given in the pull request";
}
