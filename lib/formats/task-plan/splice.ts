import {
  Document,
  isCollection,
  isMap,
  isPair,
  isScalar,
  type Pair,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { lineEndOf } from "../text";
import { isJson } from "./json-tree";

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
export type Item = ParsedNode | Pair<ParsedNode, ParsedNode | null>;

const JSON_COMPACTED = [/([[{])\n\s*|\n\s*([\]}])/g, /\n\s*/g] as const;

/** Changes one item of a collection in a document's text, and leaves every other character as it is. */
export class Splicer {
  private readonly isJson: boolean;

  constructor(private readonly text: string) {
    this.isJson = isJson(text);
  }

  /** A value on one line, fit for both block and flow collections. */
  inline(value: unknown): string {
    if (this.isJson)
      return JSON.stringify(value, null, 1).replace(JSON_COMPACTED[0], "$1$2").replace(JSON_COMPACTED[1], " ");
    if (Array.isArray(value)) return `[${value.map((item) => this.inline(item)).join(", ")}]`;
    if (typeof value === "object" && value !== null) {
      const pairs = Object.entries(value).map(([key, item]) => `${this.inline(key)}: ${this.inline(item)}`);
      return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
    }
    const isPlain = typeof value === "string" && /^[\p{L}\w][\p{L}\w ./-]*$/u.test(value);
    return isPlain
      ? new Document(value, { compat: "yaml-1.1" }).toString({ lineWidth: 0 }).trimEnd()
      : JSON.stringify(value);
  }

  replace(item: Item, value: unknown): string {
    const isOnKeysLine = isPair(item) && isScalar(item.value) && item.value.value !== null;
    if (isPair(item) && !isOnKeysLine) return this.put(item.key.range[1], this.endOf(item), `: ${this.inline(value)}`);
    const [start] = ((isPair(item) ? item.value : item) as ParsedNode).range;
    return this.put(start, this.endOf(item), this.inline(value));
  }

  add(parent: Collection, key: string | number, value: unknown): string {
    const written = isMap(parent) ? `${this.inline(String(key))}: ${this.inline(value)}` : this.inline(value);
    const last = parent.items.at(-1);
    if (!last) return this.put(parent.range[0] + 1, parent.range[0] + 1, written);
    const end = this.endOf(last);
    if (parent.flow) {
      const before = this.lineBefore(this.startOf(last));
      return this.put(end, end, `,${before.trim() ? " " : lineEndOf(this.text) + before}${written}`);
    }
    const indent = " ".repeat(this.lineBefore(isPair(last) ? this.startOf(last) : parent.range[0]).length);
    const lineEnd = this.endOfLine(end);
    return this.put(lineEnd, lineEnd, `${lineEndOf(this.text)}${indent}${isMap(parent) ? "" : "- "}${written}`);
  }

  /** The collection must have another item. */
  remove(parent: Collection, index: number): string {
    const [previous, item, next] = [-1, 0, 1].map((step) => parent.items[index + step]) as [Item?, Item?, Item?];
    if (!item) return this.text;
    const start = this.startOf(item);
    if (parent.flow)
      return next
        ? this.put(start, this.startOf(next), "")
        : this.put(this.endOf(previous ?? item), this.endOf(item), "");
    const from = isPair(item) ? start : this.dashBefore(start);
    const before = this.lineBefore(from);
    // The first item may share its line with the dash of an outer list.
    if (next && (before.trim() || from === 0))
      return this.put(from, isPair(next) ? this.startOf(next) : this.dashBefore(this.startOf(next)), "");
    return this.put(from - before.length - lineEndOf(this.text).length, this.endOfLine(this.endOf(item)), "");
  }

  put(start: number, end: number, written: string): string {
    return this.text.slice(0, start) + written + this.text.slice(end);
  }

  private startOf(item: Item): number {
    return (isPair(item) ? item.key : item).range[0];
  }

  /** A block's own range takes in the comments and blank lines after it. */
  private endOf(item: Item): number {
    const node = isPair(item) ? (item.value ?? item.key) : item;
    const last = isCollection(node) && !node.flow && node.items.at(-1);
    if (last) return this.endOf(last);
    const upTo = this.text.slice(0, node.range[1]);
    const keepsBlankLines = /^[|>]\d?\+/.test(upTo.slice(node.range[0]));
    return (keepsBlankLines ? upTo.replace(/\r?\n$/, "") : upTo.trimEnd()).length;
  }

  private dashBefore(offset: number): number {
    return this.text.lastIndexOf("-", offset - 1);
  }

  private lineBefore(offset: number): string {
    return this.text.slice(this.text.lastIndexOf("\n", offset - 1) + 1, offset);
  }

  private endOfLine(offset: number): number {
    return offset + this.text.slice(offset).search(/\r?\n|$/);
  }
}
