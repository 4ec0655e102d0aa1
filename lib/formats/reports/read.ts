import { foreignText } from "./foreign";
import type { Report } from "./report";
import { decode } from "./syntax/decode";
import type { Parser } from "./syntax/parser";
import { xmlReport } from "./xml-report";

export { UnreadableReport } from "./limits";

/** How far into a file its format is looked for. */
const HEAD_CHARACTERS = 256 * 1024;

function parserFor(head: string): Parser<Report> {
  if (!/^\s*</.test(head)) throw foreignText(head, "neither XML nor JSON");
  const parser = xmlReport();
  parser.write(head);
  return parser;
}

/** Reads a report in any format, which it tells by the content, or throws `UnreadableReport`. */
export async function readReport(chunks: AsyncIterable<Uint8Array>): Promise<Report> {
  let head = "";
  let parser: Parser<Report> | undefined;
  for await (const text of decode(chunks)) {
    if (parser) parser.write(text);
    else head += text;
    if (!parser && head.length >= HEAD_CHARACTERS) parser = parserFor(head);
  }
  return (parser ?? parserFor(head)).end();
}
