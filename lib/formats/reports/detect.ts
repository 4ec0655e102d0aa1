import { LcovReader } from "./coverage/lcov";
import { foreignText, foreignXml, refuseJsonLines } from "./foreign";
import { GoReader } from "./go/go";
import { jsonReport } from "./json/json-report";
import type { MutationDetails } from "./json/mutation";
import type { Report } from "./report";
import { lineParser } from "./syntax/lines";
import type { Parser } from "./syntax/parser";
import { xmlReport } from "./xml-report";

const GO_EVENT = /^[^{\n]{0,200}\{[^{}\n]{0,2000}"Action" ?: ?"(?:start|run|output|pass|fail|skip|build-\w+)"/m;
const LCOV_RECORD = /^[ \t]*SF:.*[\r\n]\s*(?:VER|FN[A-Z]*|DA|BR[A-Z]+|L[FH]|end_of_record)\b/im;
const XML_START = /<\?xml\s|<testsuites?[\s>]/;
/** A line that opens an object with one of the keys that reports start with, or with a key on the next line. */
const JSON_START = /^\{(?:\r?\n\s*"|"(?:num[A-Z]|config"|reportFormat"|results"|schemaVersion"|testResults"))/m;

/** Starts reading after any lines that a build tool printed first. They stay as blank ones, for the line numbers. */
function startAt(offset: number, head: string, parser: Parser<Report>): Parser<Report> {
  const junk = head.slice(0, offset);
  parser.write(junk.replace(/[^\n]+/g, "") + head.slice(offset));
  if (!junk.trim()) return parser;
  return {
    write: (text) => parser.write(text),
    end() {
      const report = parser.end();
      return { ...report, notes: ["Skipped the text before the report.", ...report.notes] };
    },
  };
}

/** The parser for a text that starts with `head`, having read that much. */
export function detectFormat(head: string, details?: MutationDetails): Parser<Report> {
  // A page need not be well-formed, so it cannot wait for its root element.
  if (/^\s*<(?:!doctype html|html)/i.test(head)) throw foreignXml("html");
  if (/^\s*<[?!A-Za-z]/.test(head)) return startAt(0, head, xmlReport());
  if (GO_EVENT.test(head)) return startAt(0, head, lineParser(new GoReader()));
  if (/^\s*(?:\{|\[\s*[[{"\]])/.test(head)) {
    refuseJsonLines(head);
    return startAt(0, head, jsonReport(head, details));
  }
  if (LCOV_RECORD.test(head)) return startAt(0, head, lineParser(new LcovReader()));
  const [xml, json] = [head.search(XML_START), head.search(JSON_START)];
  if (json !== -1 && (xml === -1 || json < xml)) return startAt(json, head, jsonReport(head, details));
  if (xml !== -1) return startAt(xml, head, xmlReport());
  throw foreignText(head, "neither XML nor JSON");
}
