import { oneLine } from "@/lib/formats/text";

export type QuotationCheck =
  | { holds: true }
  | {
      holds: false;
      /** The nearest line that does have the text. */
      foundAt: number | null;
      /** Completes "The quoted text …". */
      cause: string;
    };

/**
 * - `lines`: it starts on the line and goes on line by line. Only the amount of white space is forgiven.
 * - `block`: the same, but the line may be any of its own, as for a test below its comment.
 * - `prose`: its words start on the line, however Markdown wraps and marks them.
 */
export type QuotationForm = "lines" | "block" | "prose";

type StartsAt = (line: number) => boolean;

function asLines(lines: readonly string[], parts: string[]): StartsAt {
  return (line) =>
    parts.every((part, offset) => {
      const text = lines[line - 1 + offset];
      return text !== undefined && oneLine(text).includes(part);
    });
}

const lettersIn = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function asProse(lines: readonly string[], quote: string): StartsAt {
  const wanted = lettersIn(quote);
  return (line) => {
    const first = lines[line - 1];
    if (first === undefined) return false;
    let text = lettersIn(first);
    const room = text.length;
    for (let next = line; next < lines.length && text.length < room + wanted.length; next++)
      text += lettersIn(lines[next] ?? "");
    const at = text.indexOf(wanted);
    return wanted === "" || (at !== -1 && at < room);
  };
}

/** Whether `quote` stands on `line`, counted from 1. */
export function checkQuotation(
  lines: readonly string[],
  line: number,
  quote: string,
  form: QuotationForm = "lines",
): QuotationCheck {
  const parts = quote.trim().split(/\r?\n/).map(oneLine);
  const startsAt = form === "prose" ? asProse(lines, quote) : asLines(lines, parts);
  if (form === "block" ? parts.some((_, above) => startsAt(line - above)) : startsAt(line)) return { holds: true };

  let foundAt: number | null = null;
  for (let number = 1; number <= lines.length; number++) {
    const isNearer = foundAt === null || Math.abs(number - line) < Math.abs(foundAt - line);
    if (isNearer && startsAt(number)) foundAt = number;
  }
  const here = `is not on line ${line}${line > lines.length ? ", which is past the end of the file" : ""}`;
  return { holds: false, foundAt, cause: foundAt ? `${here}; it is on line ${foundAt}` : `${here}, nor on any other` };
}
