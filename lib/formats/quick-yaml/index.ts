import type { Builder } from "./builder";
import { readFlow } from "./flow";
import { giveUp, Lines, type Trait } from "./lines";
import { readBlockScalar, readPlain, readQuoted } from "./scalars";

export interface QuickYaml<Value> {
  value: Value;
  /** Where the outermost map or list starts. */
  line: number;
  traits: ReadonlySet<Trait>;
}

const UNUSUAL_CHARACTER =
  /[^\n\r -~\u00A1-\u167F\u1681-\u1FFF\u200B-\u2027\u202A-\u202E\u2030-\u205E\u2060-\u2FFF\u3001-\uFEFE]|\r(?!\n)/;
const KEY = /(?:([A-Za-z_][\w-]{0,99})|"([\w-]{1,100})"):(?: +|$)/y;
const DASH = /-(?: +|$)/y;

function startsAt(pattern: RegExp, text: string, column: number): boolean {
  pattern.lastIndex = column;
  return pattern.test(text);
}

function readDocument<Value, List extends Value, Dictionary extends Value>(
  lines: Lines,
  builder: Builder<Value, List, Dictionary>,
): Value | string {
  /** `text` is what is left of the last line taken, and `outer` the indent of the map or list that holds it. */
  function inline(text: string, outer: number, depth: number): Value | string {
    const mark = text[0];
    if (mark === '"' || mark === "'") return readQuoted(lines, text, outer);
    if (mark === "|" || mark === ">") return readBlockScalar(lines, text, outer);
    if (mark === "[" || mark === "{") return readFlow(lines, text, { outer, depth }, builder);
    return builder.plain(readPlain(lines, text, outer));
  }

  /** What starts at a column of the next line. */
  function node(column: number, outer: number, depth: number): Value | string {
    if (depth >= builder.deepest) giveUp();
    if (startsAt(KEY, lines.next, column)) return map(column, depth + 1);
    if (startsAt(DASH, lines.next, column)) return list(column, depth + 1);
    return inline(lines.take().slice(column), outer, depth);
  }

  function below(outer: number, depth: number): Value | string {
    const indent = lines.seek();
    const isInside = indent > outer || (indent === outer && startsAt(DASH, lines.next, indent));
    return isInside ? node(indent, outer, depth) : builder.plain("null");
  }

  function list(indent: number, depth: number): List {
    const items = builder.list();
    while (startsAt(DASH, lines.next, indent)) {
      const line = lines.at + 1;
      builder.add(items, node(DASH.lastIndex, indent, depth), line);
      if (lines.seek() !== indent) break;
    }
    return items;
  }

  function map(indent: number, depth: number): Dictionary {
    const entries = builder.map();
    do {
      const text = lines.take();
      const line = lines.at;
      KEY.lastIndex = indent;
      const key = KEY.exec(text) ?? giveUp();
      const rest = text.slice(KEY.lastIndex);
      const value = rest === "" || rest[0] === "#" ? below(indent, depth) : inline(rest, indent, depth);
      builder.set(entries, (key[1] ?? key[2]) as string, value, line);
    } while (lines.seek() === indent);
    return entries;
  }

  const isCollection = startsAt(KEY, lines.next, 0) || /^(?:- |\{)/.test(lines.next);
  const value = isCollection ? node(0, -1, 0) : giveUp();
  return lines.seek() === -1 ? value : giveUp();
}

/**
 * Reads the layouts that people and tools write, in a small part of the full parser's time. The result is null for
 * anchors, tags, tabs and all else that is unusual, valid or not, and is otherwise the full parser's.
 */
export function readQuickYaml<Value, List extends Value, Dictionary extends Value>(
  text: string,
  builder: Builder<Value, List, Dictionary>,
): QuickYaml<Value | string> | null {
  if (UNUSUAL_CHARACTER.test(text)) return null;
  const lines = new Lines(text);
  if (lines.seek() === 0 && lines.next === "---") lines.take();
  lines.seek();
  try {
    return { line: lines.at + 1, value: readDocument(lines, builder), traits: lines.traits };
  } catch {
    return null;
  }
}
