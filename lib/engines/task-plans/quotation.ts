export type QuotationCheck =
  | { holds: true }
  | {
      holds: false;
      /** The nearest line that does have the text. */
      foundAt: number | null;
      /** Completes "The quoted text …". */
      cause: string;
    };

const squeeze = (text: string): string => text.replace(/\s+/g, " ").trim();

/**
 * Whether `quote` stands on `line`, counted from 1. Only the amount of white space is forgiven.
 * A quotation of several lines must start there and go on line by line.
 */
export function checkQuotation(lines: readonly string[], line: number, quote: string): QuotationCheck {
  const parts = quote.trim().split(/\r?\n/).map(squeeze);
  const startsAt = (number: number): boolean =>
    parts.every((part, offset) => {
      const text = lines[number - 1 + offset];
      return text !== undefined && squeeze(text).includes(part);
    });
  if (startsAt(line)) return { holds: true };

  let foundAt: number | null = null;
  for (let number = 1; number <= lines.length; number++) {
    const isNearer = foundAt === null || Math.abs(number - line) < Math.abs(foundAt - line);
    if (isNearer && startsAt(number)) foundAt = number;
  }
  const here =
    line > lines.length ? `is not on line ${line}, which is past the end of the file` : `is not on line ${line}`;
  return { holds: false, foundAt, cause: foundAt ? `${here}; it is on line ${foundAt}` : `${here}, nor on any other` };
}
