import { giveUp, type Lines } from "./lines";

const NOT_PLAIN = /^(?:$|[\s,[\]{}#&*!|>'"%@`]|[-?:](?:\s|$))|:(?:\s|$)|\s#/;
const AFTER_VALUE = /^ *$|^ +#/;
/** From just inside a string to its closing mark. */
const CLOSED = { '"': /[^"\\]*(?:\\.[^"\\]*)*"/y, "'": /[^']*(?:''[^']*)*'(?!')/y };
const BEYOND_JSON = /\\[^"\\nt]|\n\n/;
const ESCAPE_OR_BREAK = /\\(?:[xuU](?:(?<=x)[\dA-Fa-f]{2}|(?<=u)[\dA-Fa-f]{4}|(?<=U)000[\dA-Fa-f]{5})|\n+|.)|\n+/g;
const ESCAPES: Record<string, string> = {
  '"': '"',
  "\\": "\\",
  "/": "/",
  " ": " ",
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
};

export const isNothing = (rest: string): boolean => rest === "" || AFTER_VALUE.test(rest);

const foldBreaks = (breaks: string): string => breaks.slice(1) || " ";
const folded = (text: string): string =>
  text.includes("\n\n") ? text.replace(/\n+/g, foldBreaks) : text.replaceAll("\n", " ");

export const plainText = (text: string): string => (NOT_PLAIN.test(text) ? giveUp() : folded(text));

function unescaped(mark: string): string {
  if (mark.startsWith("\n")) return foldBreaks(mark);
  if (/^\\\w../.test(mark)) return String.fromCodePoint(Number.parseInt(mark.slice(2), 16));
  return ESCAPES[mark.slice(1)] ?? giveUp();
}

/** Takes a whole string with its marks, and no spaces around its line breaks. */
export function unquoted(text: string): string {
  const inside = text.slice(1, -1);
  if (text.startsWith("'")) return folded(inside).replaceAll("''", "'");
  if (!inside.includes("\\")) return folded(inside);
  return BEYOND_JSON.test(inside) ? inside.replace(ESCAPE_OR_BREAK, unescaped) : JSON.parse(folded(text));
}

// Each of these takes what is left of the last line taken, and the indent of the map or list that holds the value.

export function readPlain(lines: Lines, first: string, outer: number): string {
  const comment = first.indexOf(" #");
  if (comment !== -1) return plainText(first.slice(0, comment).trimEnd());
  let text = first.trimEnd();
  for (let more = lines.takeDeeper(outer); more; more = lines.takeDeeper(outer)) text += more.trimEnd();
  return plainText(text);
}

export function readQuoted(lines: Lines, first: string, outer: number): string {
  const closed = CLOSED[first[0] as keyof typeof CLOSED];
  let before = "";
  let line = first;
  for (closed.lastIndex = 1; !closed.test(line); line = lines.takeDeeper(outer) ?? giveUp()) {
    const trimmed = line.trimEnd();
    before += trimmed !== line && trimmed.endsWith("\\") ? giveUp() : trimmed;
  }
  return isNothing(line.slice(closed.lastIndex)) ? unquoted(before + line.slice(0, closed.lastIndex)) : giveUp();
}

export function readBlockScalar(lines: Lines, header: string, outer: number): string {
  const { indent } = lines;
  if (!/^[|>]-?(?: *$| +#)/.test(header) || indent <= outer) giveUp();
  lines.traits.add("block scalar");
  let [text, breaks, canFold] = ["", "", false];
  while (!lines.isOver && (lines.indent === -1 || lines.indent >= indent)) {
    if (lines.indent === -1 && lines.next !== "") lines.traits.add("loose line");
    const line = lines.take().slice(indent);
    if (line !== "") {
      const isFoldable = header.startsWith(">") && !line.startsWith(" ");
      text += (canFold && isFoldable ? foldBreaks(breaks) : breaks) + (line.trim() ? line : giveUp());
      [breaks, canFold] = ["", isFoldable];
    }
    breaks += "\n";
  }
  return header[1] === "-" ? text : `${text}\n`;
}
