import { type CandidateKind, LABELS } from "./curation-report";
import type { CurationScope } from "./events";
import { FEATURE_PATTERN, TEST_ID_PATTERN } from "./ids";
import { unescapeMarkdown } from "./markdown-text";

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
