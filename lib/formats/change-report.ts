import { escapeMarkdown } from "./markdown-text";
import { plural, shorten } from "./text";

export interface ReportedTest {
  name: string;
  /** By label. Those with no text are left out. */
  facts: Record<string, string | null | undefined>;
}

/** The body of a pull request that removes or restores tests. All of it but the URL is written as plain text. */
export interface ChangeReport {
  summary: string[];
  /** What happens to the accepted tests, such as "Removed". */
  heading: string;
  accepted: ReportedTest[];
  refused: ReportedTest[];
  reviewUrl: string;
}

const LONGEST_TEXT = 2000;
const inert = (text: string): string => escapeMarkdown(shorten(text, LONGEST_TEXT));

function inFull({ name, facts }: ReportedTest): string {
  const lines = Object.entries(facts).flatMap(([label, text]) => (text ? `- ${label}: ${inert(text)}` : []));
  return `### ${inert(name)}\n\n${lines.join("\n")}`;
}

/** From the fullest to the shortest. */
const FORMS: ((tests: ReportedTest[]) => string)[] = [
  (tests) => tests.map(inFull).join("\n\n"),
  (tests) => tests.map(({ name }) => `- ${inert(name)}`).join("\n"),
  (tests) => `${plural(tests.length, "test")}, too many to list here. The review shows each one.`,
];

/** Past a forge's limit the accepted tests give way first, since the diff still shows them, and then the refused. */
export function writeChangeReport(report: ChangeReport, limit: number): string {
  const section = (title: string, tests: ReportedTest[], form: (typeof FORMS)[number]): string[] =>
    tests.length > 0 ? [`## ${title}`, form(tests)] : [];
  const link = `The evidence and each decision are at <${report.reviewUrl}>.\n`;
  for (const refusedForm of FORMS) {
    for (const acceptedForm of FORMS) {
      const body = [
        "## Summary",
        ...report.summary.map(inert),
        ...section(report.heading, report.accepted, acceptedForm),
        ...section("Refused, and not in the diff", report.refused, refusedForm),
        link,
      ].join("\n\n");
      if (body.length <= limit) return body;
    }
  }
  return link;
}
