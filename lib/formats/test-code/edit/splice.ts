import type { Span } from "../model";

export interface Splice extends Span {
  text?: string;
}

/** Splices must not overlap, except that one cut may run into the next. */
export function spliced(text: string, splices: Splice[]): string {
  let [result, done] = ["", 0];
  for (const { start, end, text: inserted = "" } of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, Math.max(done, start)) + inserted;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

export const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

/** A byte order mark is no part of the first line. */
export const lineStart = (text: string, offset: number): number =>
  (offset > 0 && text.lastIndexOf("\n", offset - 1) + 1) || Number(text[0] === "\uFEFF");

/** Past the line's end. */
export const nextLine = (text: string, offset: number): number => text.indexOf("\n", offset) + 1 || text.length;

export const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";

const isBlank = (text: string, start: number, end: number): boolean => text.slice(start, end).trim() === "";

/** Nothing shares its lines but a comma and a comment after it. */
export const standsAlone = (text: string, { start, end }: Span): boolean =>
  isBlank(text, lineStart(text, start), start) &&
  /^(?:[ \t]*,)?(?:[ \t]*(?:\/\/|#).*(?!.))?\s*$/.test(text.slice(end, nextLine(text, end)));

/** Of the blank lines on its two sides, those stay that still part something. */
function withBlankLines(text: string, span: Span): Span {
  const [start, end] = [lineStart(text, span.start), nextLine(text, span.end)];
  let [above, below] = [start, end];
  while (above > lineStart(text, 0) && isBlank(text, lineStart(text, above - 1), above))
    above = lineStart(text, above - 1);
  while (below < text.length && isBlank(text, below, nextLine(text, below))) below = nextLine(text, below);
  const isLast = /^\s*(?:[})]|$)/.test(text.slice(below, nextLine(text, below)));
  const isFirst = /(?:^|[{(:])\s*$/.test(text.slice(lineStart(text, above - 1), above));
  return isLast || (!isFirst && start - above < below - end) ? { start: above, end } : { start, end: below };
}

/** Cuts that take whole statements out, along with their lines and the gaps that they would leave. */
export function statementCuts(text: string, spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && isBlank(text, last.end, start)) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined.map((span) => (standsAlone(text, span) ? withBlankLines(text, span) : span));
}
