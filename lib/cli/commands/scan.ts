import { KIND_LABELS } from "@/lib/engines/curation/labels";
import type { Candidate } from "@/lib/engines/curation/scan";
import type { TestRef } from "@/lib/formats/ids";
import { plural, printable } from "@/lib/formats/text";
import { type FolderScan, patchOf, scanFolders } from "@/lib/services/scan/scan-folders";
import { optimiseOnlyHotCode } from "../hot-code";
import { printResult, problemLine } from "../output";

interface ScanOptions {
  specs: string;
  orchestration?: string;
  now?: Date;
  set?: Record<string, string>;
  patch?: boolean;
  json?: boolean;
}

const HEADINGS = { proposed: "Proposed", suggested: "Suggested", refused: "Refused" };

const jsonTest = ({ feature, testId }: TestRef) => ({ feature, test_id: testId });

function toDocument({ plansScanned, candidates, problems, snapshot, settings }: FolderScan): object {
  return {
    plans_scanned: plansScanned,
    regression_protection: snapshot.logs.state !== "off",
    candidates: candidates.map(({ kind, status, retire, keep, reason, refusal, finding }) => ({
      kind,
      status,
      retire: retire.map(jsonTest),
      keep: keep && jsonTest(keep),
      reason,
      refusal: refusal && { code: refusal.code, remedy: refusal.remedy },
      fingerprint: finding.fingerprint,
    })),
    problems,
    settings,
  };
}

function candidateLines({ kind, retire, keep, reason, refusal }: Candidate): string[] {
  const named = (test: TestRef): string => `${test.testId} (${test.feature})`;
  const tests = [retire.map(named).join(", "), keep && named(keep)].filter(Boolean).join(" → ");
  const details = [reason, ...(refusal ? [`To lift it: ${refusal.remedy}`] : [])];
  return [`  ${KIND_LABELS[kind]}: ${printable(tests)}`, ...details.map((detail) => `    ${printable(detail)}`)];
}

function toLines({ plansScanned, candidates, problems, snapshot }: FolderScan): string[] {
  const groups = Object.entries(HEADINGS).map(([status, heading]) => ({
    heading,
    members: candidates.filter((candidate) => candidate.status === status),
  }));
  const counts = groups.map(({ heading, members }) => `${members.length} ${heading.toLowerCase()}`).join(", ");
  return [
    ...groups.flatMap(({ heading, members }) =>
      members.length > 0 ? [heading, ...members.flatMap(candidateLines), ""] : [],
    ),
    ...(problems.length > 0 ? ["Problems", ...problems.map((problem) => `  ${problemLine(problem)}`), ""] : []),
    `Scanned ${plural(plansScanned, "plan")}: ${counts}, ${plural(problems.length, "problem")}.`,
    ...(snapshot.logs.state === "off" ? ["Regression protection is off: no --orchestration folder was given."] : []),
  ];
}

export async function scan(options: ScanOptions): Promise<void> {
  const { specs, orchestration, now = new Date(), set = {} } = options;
  optimiseOnlyHotCode();
  const result = await scanFolders({ specs, orchestration, now, overrides: set });
  if (!options.patch) return printResult(options, toDocument(result), () => toLines(result));
  for (const problem of result.problems) process.stderr.write(`${problemLine(problem)}\n`);
  process.stdout.write(await patchOf(result));
}
