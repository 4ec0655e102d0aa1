import { quotedLines } from "../../markdown";
import { readCitations } from "../citations";

/** A table's row, a list's item, a heading or a line of prose, or an entry of a YAML list. */
export interface Row {
  line: number;
  kind: "table" | "item" | "heading" | "prose";
  text: string;
  /** Without emphasis and quoted code. An item is cut at its dashes and bars, and those pieces are followed by their phrases. */
  cells: string[];
  /** In lower case, where a table has them. */
  columns: string[];
  /** The headings above it, outermost first. */
  sections: string[];
  isNested: boolean;
}

const ITEM = /^(\s*)(?:[-*+]|\d{1,9}[.)])\s+(?:\[[ xX]\]\s+)?/;
const HEADING = /^(#{1,6})\s+/;
const RULE = /^[\s|:]*-[\s|:-]*$/;

const unadorned = (text: string): string =>
  text.replace(/~~[^~]*~~|\*+|`|(?<!\w)_+|(?<!_)_+(?!\w)|\p{Extended_Pictographic}\uFE0F?/gu, "").trim();

/** Quoted code may hold bars, dashes and any word. */
function withoutQuotes(text: string): string {
  let [kept, from] = ["", 0];
  for (const { written } of readCitations(text)) {
    const start = text.indexOf(written, from);
    [kept, from] = [kept + text.slice(from, start), start + written.length];
  }
  return kept + text.slice(from);
}

const tableCells = (text: string): string[] =>
  withoutQuotes(text)
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map(unadorned);

function itemCells(text: string): string[] {
  const clauses = unadorned(withoutQuotes(text)).split(/[|—–;·]|\s--?\s/);
  const phrases = clauses.map((clause) => clause.split(/[()[\]]|[.,]\s/)).filter(({ length }) => length > 1);
  return [...clauses, ...phrases.flat()].map((cell) => cell.trim()).filter(Boolean);
}

/** The cell under the first column with such a name. */
export const cellOf = ({ cells, columns }: Row, name: RegExp): string | undefined =>
  cells[columns.findIndex((column) => name.test(column))];

/** Reads line by line, since rows often have no header, and Markdown would then see no table. */
export function readRows(body: string, firstLine: number): Row[] {
  const examples = quotedLines(body);
  const lines = body.split("\n").map((line, index) => (examples.has(index) ? "" : line.replace(/^(?:> ?)+/, "")));
  const rows: Row[] = [];
  let [columns, sections]: [string[], string[]] = [[], []];
  for (const [index, text] of lines.entries()) {
    const add = (kind: Row["kind"], cells: string[], isNested = false): void => {
      rows.push({ line: firstLine + index, kind, text, cells, columns, sections, isNested });
    };
    const [item, heading, next = ""] = [ITEM.exec(text), HEADING.exec(text), lines[index + 1]];
    if (!text.includes("|") || item) columns = [];
    if (!text.trim() || RULE.test(text)) continue;
    if (heading) {
      const [title, depth] = [text.slice(heading[0].length), heading[0].trim().length];
      sections = [...Array.from({ length: depth - 1 }, (_, level) => sections[level] ?? ""), unadorned(title)];
      add("heading", itemCells(title));
    } else if (item) add("item", itemCells(text.slice(item[0].length)), item[1] !== "");
    else if (text.includes("|") && next.includes("|") && RULE.test(next)) columns = tableCells(text.toLowerCase());
    else if (columns.length > 0 || /^\s*\|/.test(text)) add("table", tableCells(text));
    else add("prose", itemCells(text), /^\s/.test(text));
  }
  return rows;
}
