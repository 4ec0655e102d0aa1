import { DEEPEST, TOO_DEEP } from "../nesting";
import { shorten } from "../text";
import { Malformed, type Tree } from "./tree";

const LITERAL = /^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;

/** YAML's own flow style seldom quotes its keys. */
export const isJson = (text: string): boolean => /^\s*\{\s*"/.test(text);

/** `JSON.parse` gives no lines, and a YAML parser forgives what JSON does not. */
export function jsonTree(text: string): Tree {
  const tokens = /(\s*)("[^"\\\n]*(?:\\.[^"\\\n]*)*"|[\w.+-]+|\S|$)/y;
  let [token, line] = ["", 1];

  function advance(): void {
    const [, space = "", next = ""] = tokens.exec(text) ?? [];
    if (next && space.includes("\n")) line += space.split("\n").length - 1;
    token = next;
  }

  function fail(wanted: string): never {
    const found = token === '"' ? "a string that is not closed" : shorten(token, 40) || "the end of the file";
    throw new Malformed(line, `The JSON is broken: expected ${wanted}, and found ${found}.`);
  }

  function take(mark: string): boolean {
    if (token !== mark) return false;
    advance();
    return true;
  }

  function scalar(): string | null {
    let value = token === "null" ? null : token;
    if (value !== null && !LITERAL.test(value)) {
      try {
        value = JSON.parse(token);
      } catch {
        fail(token.length > 1 && token.startsWith('"') ? "a string with valid escapes" : "a value");
      }
    }
    advance();
    return value;
  }

  function each(closer: string, read: () => void): void {
    if (take(closer)) return;
    do read();
    while (take(","));
    if (!take(closer)) fail(`a comma or ${closer}`);
  }

  function value(depth: number): Tree["value"] {
    if (depth > DEEPEST) throw new Malformed(line, TOO_DEEP);
    if (take("[")) {
      const items: Tree[] = [];
      each("]", () => items.push({ line, value: value(depth + 1) }));
      return items;
    }
    if (!take("{")) return scalar();
    const entries = new Map<string, Tree>();
    each("}", () => {
      const keyLine = line;
      const key = token.startsWith('"') ? String(scalar()) : fail("a key in double quotes");
      if (entries.has(key)) throw new Malformed(keyLine, `The key "${key}" is given twice.`);
      if (!take(":")) fail("a colon");
      entries.set(key, { line: keyLine, value: value(depth + 1) });
    });
    return entries;
  }

  advance();
  const tree = { line, value: value(0) };
  return token === "" ? tree : fail("the end of the file");
}
