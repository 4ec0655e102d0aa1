import { escapeMarkdown } from "./markdown-text";
import { shorten } from "./text";

export interface HandoffEntry {
  text: string;
  /** In order. Those with no text are left out. */
  facts?: [label: string, text: string | null | undefined][];
  /** Of a command's stored log. */
  logId?: string | null;
  /** A word or two on how it went. */
  verdict?: { label: string; isGood: boolean };
}

export interface HandoffSection {
  title: string;
  /** Stands in when there is no entry. */
  none: string;
  entries: HandoffEntry[];
}

/** What became of a harness plan. All of it but the status and the URL is plain text. */
export interface Handoff {
  title: string;
  /** Null while the plan is in review, or being applied. */
  status: string | null;
  outcome: string;
  facts: [label: string, text: string][];
  sections: HandoffSection[];
  url: string;
}

const LONGEST_TEXT = 2000;
const inert = (text: string): string => escapeMarkdown(shorten(text, LONGEST_TEXT));

function writeEntry({ text, facts = [], verdict }: HandoffEntry, hasFacts: boolean): string {
  const lines = hasFacts ? facts.flatMap(([label, fact]) => (fact ? `  - ${label}: ${inert(fact)}` : [])) : [];
  return [`- ${inert(text)}${verdict ? `: **${verdict.label}**` : ""}`, ...lines].join("\n");
}

/** From the fullest to the shortest: how many entries a section keeps, and up to how many it keeps their facts. */
const FORMS = [
  [Infinity, Infinity],
  [Infinity, 50],
  [Infinity, 10],
  [100, 10],
  [20, 5],
  [5, 0],
  [0, 0],
] as const;

function writeSection({ title, none, entries }: HandoffSection, [most, mostInFull]: (typeof FORMS)[number]): string {
  const lines = entries.slice(0, most).map((entry) => writeEntry(entry, entries.length <= mostInFull));
  if (entries.length > most) lines.push(`- ${entries.length - most} more, too many to list here`);
  return `## ${title}\n\n${lines.join("\n") || none}`;
}

/** Past the limit, the longest sections give way first. The status and the link always stay. */
export function writeHandoff({ status, outcome, facts, sections, url }: Handoff, limit = Infinity): string {
  const head = `## Outcome\n\n${status ? `\`${status}\` ` : ""}`;
  const link = `The whole handoff, with its logs, is at <${url}>.\n`;
  for (const form of FORMS) {
    const body = [
      head + inert(outcome),
      facts.map(([label, text]) => `- ${label}: ${inert(text)}`).join("\n"),
      ...sections.map((section) => writeSection(section, form)),
      link,
    ].join("\n\n");
    if (body.length <= limit) return body;
  }
  return `${head}\n\n${link}`;
}

export const writeHandoffFile = (handoff: Handoff): string => `# ${inert(handoff.title)}\n\n${writeHandoff(handoff)}`;
