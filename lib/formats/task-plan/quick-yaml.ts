import { giveUp, UNUSUAL_CHARACTER } from "../simple-yaml";
import { DEEPEST, type Tree } from "./tree";

type Value = Tree["value"];

const KEY = /^([A-Za-z_]\w{0,99}):(?: +|$)/;
const DASH = /^-(?: +|$)/;
const NOTHING = /^ *$|^ +#/;
const PLAIN_START = /^[^\s\-?:,[\]{}#&*!|>'"%@`]/;
const FLOW_TOKEN =
  / *("[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'|[[\]{},]|(?:[^ [\]{},:]|:(?=[^ [\]{},])| +(?=[^ [\]{},:#]))+)/y;
const FLOW_KEY = / *([A-Za-z_]\w{0,99}): /y;
const LONGEST_LINE = 10_000;

function plain(text: string): Value {
  if (!PLAIN_START.test(text) || /: |:$| #/.test(text)) giveUp();
  return /^(?:~|null|Null|NULL)$/.test(text) ? null : text;
}

/** A quoted scalar or a flow collection that ends on its line. */
function flowValue(text: string, line: number, outerDepth: number): Value {
  let at = 0;
  function take(pattern: RegExp): string {
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[1] ?? giveUp();
    at = pattern.lastIndex;
    return token;
  }
  function each(closer: string, read: () => void): void {
    if (text[at] === closer) take(FLOW_TOKEN);
    else for (let mark = ","; mark !== closer; mark = take(FLOW_TOKEN)) mark === "," ? read() : giveUp();
  }
  function value(depth: number): Value {
    const token = depth > DEEPEST ? giveUp() : take(FLOW_TOKEN);
    if (token === "[") {
      const items: Tree[] = [];
      each("]", () => items.push({ line, value: value(depth + 1) }));
      return items;
    }
    if (token === "{") {
      const entries = new Map<string, Tree>();
      each("}", () => {
        const key = take(FLOW_KEY);
        entries.set(key, entries.has(key) ? giveUp() : { line, value: value(depth + 1) });
      });
      return entries;
    }
    if (token.startsWith('"')) return JSON.parse(token);
    return /^'[^']*(?:''[^']*)*'$/.test(token) ? token.slice(1, -1).replaceAll("''", "'") : plain(token);
  }
  const result = value(outerDepth);
  return NOTHING.test(text.slice(at)) ? result : giveUp();
}

function readLines(lines: string[]): Tree {
  let at = 0;
  const indentOf = (text = ""): number => text.search(/[^ ]/);
  /** Moves to the next line with content, and gives its indent, or -1 at the end. */
  function peek(): number {
    while (at < lines.length && /^ *(?:#|$)/.test(lines[at] ?? "")) at++;
    return indentOf(lines[at]);
  }
  const contentAt = (indent: number): string => lines[at]?.slice(indent) ?? "";

  function blockScalar(header: string, outer: number): string {
    const [start, indent] = [at, indentOf(lines[at])];
    if (indent <= outer) giveUp();
    while (lines[at] === "" || indentOf(lines[at]) >= indent) at++;
    const body = lines.slice(start, at).map((text) => text.slice(indent));
    const text = body.join("\n").replace(/\n+$/, "");
    if (/^ +$/.test(lines[at] ?? "") || (header.startsWith(">") && /\n[\n ]/.test(text))) giveUp();
    return (header.startsWith(">") ? text.replaceAll("\n", " ") : text) + (header.endsWith("-") ? "" : "\n");
  }

  /** What starts on the line before `at`. */
  function inline(text: string, outer: number, depth: number): Value {
    if (/^[[{"']/.test(text)) return flowValue(text, at, depth);
    if (/^[|>]-?$/.test(text)) return blockScalar(text, outer);
    if (text.includes(" #")) return plain(text.slice(0, text.indexOf(" #")).trimEnd());
    let whole = text.trimEnd();
    while (indentOf(lines[at]) > outer) whole += ` ${lines[at++]?.trim()}`;
    return plain(whole);
  }

  function entry(text: string, indent: number, depth: number): Value {
    if (text !== "" && !text.startsWith("#")) return inline(text, indent, depth);
    const next = peek();
    return next > indent || (next === indent && DASH.test(contentAt(next))) ? block(next, depth) : null;
  }

  function item(indent: number, depth: number): Value {
    const inner = indent + (DASH.exec(contentAt(indent))?.[0].length ?? 0);
    const text = contentAt(inner);
    if (KEY.test(text)) {
      lines[at] = " ".repeat(inner) + text;
      return block(inner, depth);
    }
    at++;
    return inline(text, indent, depth);
  }

  function block(indent: number, depth: number): Value {
    if (depth >= DEEPEST) giveUp();
    if (DASH.test(contentAt(indent))) {
      const items: Tree[] = [];
      while (peek() === indent && DASH.test(contentAt(indent)))
        items.push({ line: at + 1, value: item(indent, depth + 1) });
      return items;
    }
    const entries = new Map<string, Tree>();
    while (peek() === indent) {
      const content = contentAt(indent);
      const [lead, key = ""] = KEY.exec(content) ?? giveUp();
      entries.set(
        key,
        entries.has(key) ? giveUp() : { line: ++at, value: entry(content.slice(lead.length), indent, depth + 1) },
      );
    }
    return entries;
  }

  if (peek() === 0 && lines[at] === "---") at++;
  const tree = peek() === 0 ? { line: at + 1, value: block(0, 0) } : giveUp();
  return peek() === -1 ? tree : giveUp();
}

/**
 * Reads the usual layouts of a plan in a small part of the full parser's time. The result is null for anything else,
 * valid or not, and is otherwise the full parser's. `readSimpleYaml` does the same for files that need no lines.
 */
export function quickYamlTree(text: string): Tree | null {
  const lines = text.split("\n");
  if (UNUSUAL_CHARACTER.test(text) || lines.some(({ length }) => length > LONGEST_LINE)) return null;
  try {
    return readLines(lines);
  } catch {
    return null;
  }
}
