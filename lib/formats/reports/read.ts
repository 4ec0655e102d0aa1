import { detectFormat } from "./detect";
import type { MutationDetails } from "./json/mutation";
import type { Report } from "./report";
import { decode } from "./syntax/decode";
import type { Parser } from "./syntax/parser";

export { UnreadableReport } from "./limits";

/** How far into a file its format is looked for. */
const HEAD_CHARACTERS = 256 * 1024;

/**
 * Reads a report in any format, which it tells by the content, or throws `UnreadableReport`.
 * The mutants and tests of a mutation report are added to `details`.
 */
export async function readReport(chunks: AsyncIterable<Uint8Array>, details?: MutationDetails): Promise<Report> {
  let head = "";
  let parser: Parser<Report> | undefined;
  for await (const text of decode(chunks)) {
    if (parser) parser.write(text);
    else head += text;
    if (!parser && head.length >= HEAD_CHARACTERS) parser = detectFormat(head, details);
  }
  return (parser ?? detectFormat(head, details)).end();
}
