import { CsvError, parse } from "csv-parse/sync";
import { decoderFor, plural } from "../text";
import { untraced } from "../untraced";

/** Its message names the cause, and the line if there is one. */
export class UnreadableCsv extends Error {}

export const faultAt = (line: number, cause: string): UnreadableCsv => new UnreadableCsv(`Line ${line}: ${cause}`);

export interface Row {
  /** Where it starts in the file. */
  line: number;
  cells: string[];
}

export interface Table {
  header: string[];
  rows: Row[];
}

const MOST_ROWS = 1_000_000;
const LEAST_COLUMNS = 3;
const MOST_COLUMNS = 200;
const SEPARATORS = ["\t", ";", ",", "|"];

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function textOf(bytes: Uint8Array): string {
  // Spreadsheets on Windows save in windows-1252, and mark it in no way.
  const decoder = decoderFor(bytes, () => (isUtf8(bytes) ? "utf-8" : "windows-1252"));
  // Without `stream`, some versions of Node read windows-1252 as Latin-1.
  const text = decoder.decode(bytes, { stream: true }).replace(/\r\n?/g, "\n");
  const head = text.slice(0, 1000);
  if (/^\s*[<{]/.test(head)) throw new UnreadableCsv("It is XML or JSON, and no CSV. Add it as a report instead.");
  if (head.startsWith("PK\x03") || head.includes("\0"))
    throw new UnreadableCsv("It is not text. If it is a spreadsheet or an archive, save its table as CSV.");
  return text;
}

/** Above the header there may be a title. */
const couldBeHeader = (cells: string[]): boolean => cells.filter((cell) => cell.trim()).length >= LEAST_COLUMNS;

/** The one that a spreadsheet has named on the first line, or else the commonest in the header. */
function separatorOf(text: string): { delimiter: string; isNamed: boolean } {
  const named = /^sep=(.)\n/i.exec(text)?.[1];
  if (named) return { delimiter: named, isNamed: true };
  const lines = text
    .slice(0, 20_000)
    .replace(/"[^"]*"/g, "cell")
    .split("\n");
  const header = lines.find((line) => SEPARATORS.some((mark) => couldBeHeader(line.split(mark))))?.trim() ?? "";
  const [delimiter = ","] = SEPARATORS.toSorted((a, b) => header.split(b).length - header.split(a).length);
  return { delimiter, isNamed: false };
}

function rowsOf(text: string): Row[] {
  const { delimiter, isNamed } = separatorOf(text);
  const rows: Row[] = [];
  let blankRows = 0;
  let line = isNamed ? 2 : 1;
  const take = (record: string[], { lines }: { lines: number }): null => {
    const cells = record.map((cell) => cell.trim());
    if (cells.some(Boolean)) rows.push({ line, cells });
    else blankRows++;
    if (Math.max(rows.length, blankRows) > MOST_ROWS + 1)
      throw new UnreadableCsv(`It is over the limit of ${plural(MOST_ROWS, "row")}.`);
    line = lines + 1;
    return null;
  };
  const lenient = { relax_column_count: true, relax_quotes: true };
  // Spaces may stand around a quoted cell, unless they follow a quote that is part of the text.
  const tidy = text.replace(/"[^\S\n\t]+$/gm, '"');
  try {
    untraced(() => parse(tidy, { ...lenient, delimiter, ltrim: delimiter !== "\t", from_line: line, on_record: take }));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const isOpen = error.code === "CSV_QUOTE_NOT_CLOSED";
    throw faultAt(line, isOpen ? "a quote is never closed. Is the file cut short?" : "its quotes do not pair up.");
  }
  return rows;
}

/** Reads a table with a header, in whatever encoding and with whatever separator it was saved. */
export function readTable(bytes: Uint8Array): Table {
  const all = rowsOf(textOf(bytes));
  if (all.length === 0) throw new UnreadableCsv("It is empty.");
  const start = all.findIndex(({ cells }) => couldBeHeader(cells));
  const [header, rows] = [all[start]?.cells, all.slice(start + 1)];
  if (!header) {
    throw new UnreadableCsv(
      "Its header must name at least three columns: run, test and outcome. Separate them by , ; | or tabs.",
    );
  }
  while (header.at(-1) === "") header.pop();
  if (header.length > MOST_COLUMNS) throw new UnreadableCsv(`It is over the limit of ${MOST_COLUMNS} columns.`);
  if (rows.length === 0) throw new UnreadableCsv("It has a header and no rows.");
  const odd = rows.find(({ cells }) => cells.length < header.length || cells.slice(header.length).some(Boolean));
  if (odd) {
    const hint = odd.cells.length > header.length ? "Quote a cell that holds the separator." : "Is it cut short?";
    throw faultAt(odd.line, `it has ${plural(odd.cells.length, "cell")}, and the header has ${header.length}. ${hint}`);
  }
  return { header, rows };
}
