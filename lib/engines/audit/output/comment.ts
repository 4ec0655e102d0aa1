import { bullets, fenced, table } from "@/lib/formats/audit/markdown";
import { shortCommit } from "@/lib/formats/ids";
import { escapeMarkdown } from "@/lib/formats/markdown-text";
import { plural, shorten } from "@/lib/formats/text";
import { FLAG_LABELS } from "../flags/finding";
import { stands } from "../judge/findings";
import type { JudgedFinding, Judgement } from "../judgement";

export interface CommentInput {
  judgement: Judgement;
  head: string;
  /** Of the audit's page. */
  url: string;
  isBinding: boolean;
}

const MOST_LISTED = 30;
const LONGEST_TEXT = 400;
const LONGEST_CODE = 1200;

const inert = (text: string): string => escapeMarkdown(shorten(text, LONGEST_TEXT));

function describeFinding(finding: JudgedFinding): string {
  const { flag, verdict, file, line, test, message, context, before, after } = finding;
  const sides = Object.entries({ Before: before, After: after }).filter(([, text]) => text);
  return [
    `#### ${verdict}: ${FLAG_LABELS[flag]} (${flag})`,
    `In ${inert(`${file}:${line}`)}${test ? `, “${inert(test)}”` : ""}`,
    inert(context.length > 0 ? `${message} (${context.join("; ")})` : message),
    ...sides.map(([side, text]) => `${side}:\n\n${fenced(shorten(text, LONGEST_CODE))}`),
  ].join("\n\n");
}

function section<Item>(title: string, items: Item[], most: number, write: (shown: Item[]) => string): string[] {
  if (items.length === 0) return [];
  const rest = items.length > most ? [`The audit has ${items.length - most} more.`] : [];
  return [`### ${title}`, ...(most > 0 ? [write(items.slice(0, most))] : []), ...rest];
}

function write({ judgement, head, url, isBinding }: CommentInput, most: number): string {
  const { verdict, reasons, findings, tasks } = judgement;
  const standing = findings.filter(stands);
  const worstFirst = ["FAIL", "PARTIAL"].flatMap((level) => standing.filter((finding) => finding.verdict === level));
  const waived = findings.flatMap(({ flag, file, line, waiver }) =>
    waiver ? shorten(`${flag} in ${file}:${line}, by ${waiver.by}: ${waiver.reason}`, LONGEST_TEXT) : [],
  );
  const notes = findings.length - standing.length - waived.length;
  const tally = [plural(standing.length, "red flag"), ...(notes > 0 ? [plural(notes, "note")] : [])].join(" and ");
  return [
    `## Winnow audit: ${verdict}`,
    `${tally} at ${shortCommit(head)}. [Open the audit](${url}) for the evidence, or to waive a finding. Its status is ${isBinding ? "binding" : "advisory"}.`,
    ...section("Why", reasons, Math.min(most, 5), (shown) => bullets(shown.map((each) => shorten(each, LONGEST_TEXT)))),
    ...section("Red flags", worstFirst, most, (shown) => shown.map(describeFinding).join("\n\n")),
    ...section("Tasks", tasks, most, (shown) =>
      table(
        ["Task", "Declared", "Verdict", "Why"],
        shown.map(({ task, verdict, reasons: [why = ""] }) =>
          [`${task.name}: ${task.title}`, task.status, verdict, why].map((cell) => shorten(cell, LONGEST_TEXT)),
        ),
      ),
    ),
    ...section("Waived", waived, most, bullets),
  ].join("\n\n");
}

/** To fit the limit it lists fewer things, since a cut could leave a code block open. */
export function writeComment(input: CommentInput, limit: number): string {
  for (let most = MOST_LISTED; ; most = Math.floor(most / 2)) {
    const comment = write(input, most);
    if (comment.length <= limit || most === 0) return comment;
  }
}

export const writeUnreadComment = (head: string, url: string, cause: string): string =>
  `## Winnow audit: BLOCKED\n\n${shortCommit(head)} has not been audited. ${inert(cause)}\n\n[Open the audit](${url}) to try again.`;
