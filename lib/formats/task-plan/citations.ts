import { plainPath } from "./references";

/** `path:line "quote"`. The quote may be on any line up to `lastLine`. */
export interface Citation {
  path: string;
  line: number;
  lastLine: number;
  quote: string;
  /** From the path to the closing mark, as written. */
  written: string;
}

const LINE_AND_MARK =
  /(?::L?|#L)(\d{1,9})(?:[-–]L?(\d{1,9})|:\d+)?(`?)\*{0,2}\)?[ \t]*(?:[—–:→-]{1,2}[ \t]*)?\(?(`?["“]|['‘`])/g;
const LONGEST_PATH = 400;
const LONGEST_QUOTE = 2000;
const CLOSERS: Record<string, string> = { "“": "”", "‘": "’" };

/** Brackets that are open or closed outside the path are the prose's: `(see app/(shop)/[id].ts:3`. */
function pathBefore(text: string, isInBackticks: boolean): string {
  const word = (isInBackticks ? /`([^`]+)$/.exec(text) : null)?.[1] ?? text.split(/[\s|`"“,;*]/).at(-1) ?? "";
  const open: number[] = [];
  for (let at = 0; at < word.length; at++) {
    if ("([".includes(word.charAt(at))) open.push(at);
    else if (")]".includes(word.charAt(at))) open.pop();
  }
  return word.slice((open.at(-1) ?? -1) + 1).replace(/^evidence[:=]/i, "");
}

/** Code has quotation marks of its own, and writers seldom escape them. */
function closerOf(text: string, mark: string): number {
  const closer = CLOSERS[mark] ?? mark;
  let [isInner, last] = [false, -1];
  for (let at = text.indexOf(closer); at !== -1; at = text.indexOf(closer, at + 1)) {
    last = at;
    if (text[at - 1] === "\\") continue;
    const couldEnd = /^(?:$|[\s|`—]|<br|[,;:.)\]*]+(?:[\s|]|$))/.test(text.slice(at + 1, at + 6));
    if (couldEnd && !isInner) return at;
    isInner = !isInner;
  }
  return last;
}

/** The quoted references in a line of prose. One with no quote makes no claim that could be checked. */
export function readCitations(text: string): Citation[] {
  const citations: Citation[] = [];
  let from = 0;
  for (const match of text.matchAll(LINE_AND_MARK)) {
    const [whole, line, lastLine = line, backtick, marks = ""] = match;
    if (match.index < from) continue;
    const path = pathBefore(text.slice(Math.max(from, match.index - LONGEST_PATH), match.index), backtick === "`");
    // In `a.ts:3`, the last backtick opens nothing.
    if (!/\p{L}/u.test(path) || path.includes("://") || (marks === "`" && /\d`$/.test(whole))) continue;
    const start = match.index + whole.length;
    const end = start + closerOf(text.slice(start, start + LONGEST_QUOTE), marks.slice(-1));
    if (end <= start) continue;
    from = end + 1;
    citations.push({
      path: plainPath(path),
      line: Number(line),
      lastLine: Math.max(Number(line), Number(lastLine)),
      quote: text.slice(start, end),
      written: text.slice(match.index - path.length, from),
    });
  }
  return citations;
}
