import { type Finding, FLAG_LABELS, type FlagVerdict, type Waiver } from "@/lib/engines/audit/flags/finding";
import { shortCommit } from "@/lib/formats/ids";
import { toSarif } from "@/lib/formats/sarif";
import { plural, printable, shorten } from "@/lib/formats/text";
import type { Comparison } from "@/lib/services/audit/change/compare";
import { compareLocally } from "@/lib/services/audit/change/local";
import manifest from "@/package.json";
import { type ExemptionOptions, loadExemptions } from "../exemptions";
import { printResult, problemLine } from "../output";
import { skipOptimisingGrammars } from "../short-run";

interface RedflagsOptions extends ExemptionOptions {
  base: string;
  head: string;
  sarif?: boolean;
}

type Shown = Finding & { waiver: Waiver | null };
type Report = Omit<Comparison, "findings"> & { findings: Shown[] };

const LEVELS = { FAIL: "error", PARTIAL: "warning", NOTE: "note" } as const;
const MOST_LINES_QUOTED = 4;
const LONGEST_LINE = 160;

const nameOf = ({ suite, test }: Finding): string => [...suite, test ?? []].flat().join(" > ");

function quote(sign: string, code: string): string[] {
  const lines = code.split("\n").filter((line) => line.trim() !== "");
  const shown = lines.length > MOST_LINES_QUOTED ? [...lines.slice(0, MOST_LINES_QUOTED - 1), "…"] : lines;
  return shown.map((line) => `    ${sign} ${shorten(printable(line), LONGEST_LINE)}`);
}

function findingLines(finding: Shown): string[] {
  const { flag, verdict, file, line, message, before, after, waiver } = finding;
  return [
    `${waiver ? "WAIVED" : verdict} ${flag} ${FLAG_LABELS[flag]}: ${printable(`${file}:${line} ${nameOf(finding)}`)}`,
    `    ${printable(message)}`,
    ...quote("-", before),
    ...quote("+", after),
    ...(waiver ? [`    ${printable(`Waived by ${waiver.by}: ${waiver.reason}`)}`] : []),
    "",
  ];
}

function toLines({ base, head, commits, findings, problems, notes }: Report): string[] {
  const counts = (Object.keys(LEVELS) as FlagVerdict[])
    .map((verdict) => `${findings.filter((each) => !each.waiver && each.verdict === verdict).length} ${verdict}`)
    .concat(`${findings.filter(({ waiver }) => waiver).length} waived`)
    .filter((count) => !count.startsWith("0"));
  const range = `${shortCommit(base)}..${shortCommit(head)}, ${plural(commits.length, "commit")}`;
  const none = problems.length > 0 ? "no red flags in what could be read" : "no red flags";
  return [
    ...findings.flatMap(findingLines),
    ...problems.map((problem) => `Not compared: ${problemLine(problem)}`),
    ...notes.map(printable),
    `${range}: ${counts.join(", ") || none}.`,
  ];
}

function toDocument({ base, head, findings, problems, notes }: Report): object {
  return { base, head, findings: findings.map(({ followsPriority, ...finding }) => finding), problems, notes };
}

function toLog({ findings, problems }: Report): object {
  const results = findings.map((finding) => ({
    ...finding,
    rule: finding.flag,
    level: LEVELS[finding.verdict],
    message: [nameOf(finding), finding.message].filter(Boolean).join(": "),
    suppression: finding.waiver?.reason ?? null,
  }));
  return toSarif({ version: manifest.version, rules: FLAG_LABELS, results, errors: problems });
}

export async function redflags(options: RedflagsOptions): Promise<void> {
  skipOptimisingGrammars();
  const { waivers, approved, settings } = await loadExemptions(options, options);
  const comparison = await compareLocally(options, { approved }, settings);
  const report = {
    ...comparison,
    findings: comparison.findings.map((finding) => ({ ...finding, waiver: waivers[finding.fingerprint] ?? null })),
  };
  const { findings, problems } = report;
  const document = options.sarif ? toLog(report) : toDocument(report);
  printResult({ json: options.json || options.sarif }, document, () => toLines(report));

  const [first] = problems;
  if (first)
    process.stderr.write(
      `winnow: ${plural(problems.length, "test file")} could not be compared. ${problemLine(first)}\n`,
    );
  process.exitCode = findings.some(({ verdict, waiver }) => verdict === "FAIL" && !waiver) ? 1 : first ? 2 : 0;
}
