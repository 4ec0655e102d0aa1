import { shorten } from "../../text";
import { requirementKey } from "../references";
import type { Remark, Requirement } from "./model";
import { cellOf, type Row } from "./rows";

const ID = /^\[?((?:R|REQ|N?FR|DoD ?)[#-]?\d+(?:\.\d+)*[a-z]?)(?![\w'’])[\s:.)\]]*(.*)$/is;
const STATUSES = "buildable|exists|missing|conflict|verified|unverified|resolved|partial|assumption|descoped|dropped";
const STATUS = new RegExp(`^(?:status\\s*[:=]\\s*([\\w-]+)|(${STATUSES})(?:\\.?$|:))`, "i");
const STATUS_IN_BRACKETS = new RegExp(`[([](?:status: )?(?:${STATUSES})[)\\]]:?`, "i");
const NOT_TO_BUILD = /^(?:out[ -]of[ -]scope|excluded|non-goals|descoped)\b|\bdo not build\b/i;
const DEFINITION_OF_DONE = /^(?:definition[ -]of[ -]done|dod)\b/i;
/** Tables that refer to requirements, and state none. */
const REFERRING_COLUMN = /^(?:anchor|source)/;
const LONGEST_STATEMENT = 300;

/** A row that states a requirement, with the lines under it. */
export interface StatedRequirement extends Requirement {
  rows: Row[];
}

export const isBlank = (cell = ""): boolean =>
  /^(?:[\s—–?-]*|none|null|n\/a|tbd|open|pending|unresolved|undecided)$/i.test(cell);

/** Whether a requirement that was in doubt has since been decided. */
export const isSettled = (rows: Row[]): boolean =>
  rows.some(
    (row) =>
      !isBlank(cellOf(row, /^(?:resolution|decision)/)) ||
      row.cells.some(
        (cell) =>
          /^(?:resolved|closed)(?:$|:| by\b)|\((?:resolved|closed)\b/i.test(cell) ||
          !isBlank(/^(?:resolution|decision):\s*(.*)/i.exec(cell)?.[1]),
      ),
  );

function statusOf(rows: Row[]): string {
  const [row] = rows as [Row];
  const firstWord = (cell = ""): string => /^[\w-]+/.exec(cell)?.[0].toLowerCase() ?? "";
  const named = cellOf(row, /^status/);
  if (named !== undefined) return firstWord(named);
  for (const cell of rows.flatMap(({ cells }) => cells)) {
    const [, labelled, known = labelled] = STATUS.exec(cell) ?? [];
    if (known) return known.toLowerCase();
  }
  const isHeaderless = row.kind === "table" && row.columns.length === 0;
  return isHeaderless && /^[a-z -]+(?:$|\()/i.test(row.cells[2] ?? "") ? firstWord(row.cells[2]) : "";
}

/** The id, and the text after it. ORC's reports number their rows, and its definitions of done number nothing. */
function openingOf(row: Row, doneCount: number): [string, string] | null {
  const [first = "", second = ""] = row.cells;
  if (row.sections.slice(1).some((title) => NOT_TO_BUILD.test(title)) || REFERRING_COLUMN.test(row.columns[0] ?? ""))
    return null;
  const [, id, rest] = ID.exec(cellOf(row, /^(?:req\w* )?id$/) ?? first) ?? [];
  const statement = cellOf(row, /^(?:requirement(?! id)|statement|description)/);
  if (id && row.kind === "prose" && !/^\W*\w(?:[\w#. -]*\w)?\W*[:|—]/.test(row.text)) return null;
  if (id) return [id, rest || (statement && statement !== first ? statement : second)];
  if (/^#?\d+$/.test(first) && cellOf(row, /^status/) !== undefined) return [first.replace(/^#?/, "R"), second];
  const isDoneItem = row.kind === "item" && !row.isNested && DEFINITION_OF_DONE.test(row.sections.at(-1) ?? "");
  return isDoneItem ? [`DoD#${doneCount + 1}`, first] : null;
}

function continues(head: Row, row: Row): boolean {
  if (head.kind === "heading") return row.kind !== "heading";
  return head.kind === "item" && row.isNested && !(head.isNested && row.kind === "item");
}

/** Of several rows with one id, the first with a status states the requirement, and the others only mention it. */
export function requirementsIn(rows: Row[]): StatedRequirement[] {
  const groups: { id: string; statement: string; rows: [Row, ...Row[]] }[] = [];
  let [open, doneCount]: [(typeof groups)[number] | null, number] = [null, 0];
  for (const row of rows) {
    const opening = openingOf(row, doneCount);
    if (opening) {
      const statement = shorten(opening[1].replace(STATUS_IN_BRACKETS, "").trim(), LONGEST_STATEMENT);
      open = { id: opening[0], statement, rows: [row] };
      groups.push(open);
      if (/^dod/i.test(open.id)) doneCount++;
    } else if (open && continues(open.rows[0], row)) open.rows.push(row);
    else open = null;
  }
  const stated = new Map<string, StatedRequirement>();
  for (const group of groups) {
    const [key, status] = [requirementKey(group.id), statusOf(group.rows)];
    if (!stated.has(key) || (status && !stated.get(key)?.status))
      stated.set(key, { ...group, status, line: group.rows[0].line });
  }
  return [...stated.values()];
}

export const remarkOf = ({ line, text }: Row): Remark => ({
  line,
  text: shorten(
    text
      .replace(/^[\s|*+-]+/, "")
      .trim()
      .replace(/ ?[|.]$/, ""),
    LONGEST_STATEMENT,
  ),
});

/** The tag counts where it opens a cell or closes an item. Inside a sentence it may be the product's own word. */
export function unverifiedIn(rows: Row[], requirements: StatedRequirement[]): Remark[] {
  const isTagged = ({ kind, cells }: Row): boolean =>
    kind !== "heading" && cells.some((cell) => /^(?:ASSUMPTION\/|[\w#]+:\s*|R\d+\s+)?UNVERIFIED(?!\w)/.test(cell));
  const isOpen = ({ status, rows: own }: StatedRequirement): boolean =>
    (status === "unverified" || own.some(isTagged) || (!status && /\bUNVERIFIED\W*$/.test(own[0]?.text ?? ""))) &&
    !isSettled(own);
  const taken = new Set(requirements.flatMap((requirement) => requirement.rows));
  const others = rows.filter(
    (row) => !taken.has(row) && row.kind !== "prose" && !/\bresolved\b/i.test(row.sections.at(-1) ?? ""),
  );
  return [
    ...requirements.filter(isOpen).map(({ id, line }) => ({ line, text: id })),
    ...others.filter((row) => isTagged(row) && !isSettled([row])).map(remarkOf),
  ];
}
