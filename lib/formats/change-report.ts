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

export interface ReportSection {
  heading: string;
  entries: ReportedTest[];
  /** What an entry is. */
  noun: string;
}

/** From the fullest to the shortest. */
const FORMS: ((section: ReportSection) => string)[] = [
  ({ entries }) => entries.map(inFull).join("\n\n"),
  ({ entries }) => entries.map(({ name }) => `- ${inert(name)}`).join("\n"),
  ({ entries, noun }) => `${plural(entries.length, noun)}, too many to list here. The review shows each one.`,
];

/** Every way to write the sections, the fullest first. An earlier one is shortened as far as it goes before a later one is. */
function* wordings(sections: ReportSection[]): Generator<string[]> {
  const last = sections.at(-1);
  if (!last) return yield [];
  for (const form of FORMS)
    for (const earlier of wordings(sections.slice(0, -1))) yield [...earlier, `## ${last.heading}`, form(last)];
}

export function writeSectionedReport(
  { summary, sections, reviewUrl }: Pick<ChangeReport, "summary" | "reviewUrl"> & { sections: ReportSection[] },
  limit: number,
): string {
  const link = `The evidence and each decision are at <${reviewUrl}>.\n`;
  for (const wording of wordings(sections.filter(({ entries }) => entries.length > 0))) {
    const body = ["## Summary", ...summary.map(inert), ...wording, link].join("\n\n");
    if (body.length <= limit) return body;
  }
  return link;
}

/** Past a forge's limit the accepted tests give way first, since the diff still shows them, and then the refused. */
export function writeChangeReport({ heading, accepted, refused, ...report }: ChangeReport, limit: number): string {
  const sections = [
    { heading, entries: accepted, noun: "test" },
    { heading: "Refused, and not in the diff", entries: refused, noun: "test" },
  ];
  return writeSectionedReport({ ...report, sections }, limit);
}
