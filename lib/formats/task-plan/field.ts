import { closest, distance } from "fastest-levenshtein";
import { type Parsed, unreadable } from "../problem";
import { lineAt } from "../text";
import { MOST_ENTRIES, TOO_MANY } from "../yaml-document";
import type { Placed, PlanPath } from "./model";
import { Malformed, type Tree } from "./tree";

export const MOST_CHARACTERS = 2_000_000;

/** A value of a document, or the place of one that is left out. A value of the wrong kind throws `Malformed`. */
export class Field {
  constructor(
    private readonly tree: Tree,
    readonly at: PlanPath = [],
    /** Whether it is written, even as nothing. */
    readonly isGiven = true,
    private readonly tally = { items: 0 },
  ) {}

  get line(): number {
    return this.tree.line;
  }

  get isMap(): boolean {
    return this.tree.value instanceof Map;
  }

  get isText(): boolean {
    return typeof this.tree.value === "string";
  }

  get isEmpty(): boolean {
    return this.tree.value === null;
  }

  fail(complaint: string): never {
    const place = this.at.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
    throw new Malformed(this.line, `${place.replace(/^\./, "") || "The top level"} ${complaint}.`);
  }

  /** The first of these keys that it has. */
  get(key: string, ...others: string[]): Field {
    const { value } = this.tree;
    if (value !== null && !(value instanceof Map)) this.fail(`must be a map of keys, not ${this.kind}`);
    const name = value?.has(key) ? key : (others.find((other) => value?.has(other)) ?? key);
    const tree = value?.get(name);
    return new Field(tree ?? { line: this.line, value: null }, [...this.at, name], tree !== undefined, this.tally);
  }

  /** Unknown keys are ignored, so a slip in one of these would switch a check off unseen. */
  refuseMisspelt(...keys: string[]): void {
    const { value } = this.tree;
    if (!(value instanceof Map)) return;
    const bare = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");
    for (const key of keys.filter((each) => !value.has(each))) {
      const slip = [...value.keys()].find((written) => distance(bare(written), bare(key)) <= 1);
      if (slip) this.get(slip).fail(`is not a known key. The nearest is ${key}`);
    }
  }

  keys(): string[] {
    const { value } = this.tree;
    if (value !== null && !(value instanceof Map)) this.fail(`must be a map of keys, not ${this.kind}`);
    return [...(value?.keys() ?? [])];
  }

  refuseOthers(...keys: string[]): void {
    const other = this.keys().find((key) => !keys.includes(key));
    if (other !== undefined) this.get(other).fail(`is not a known key. The nearest is ${closest(other, keys)}`);
  }

  text(): string {
    return this.untrimmed().trim();
  }

  untrimmed(): string {
    const { value } = this.tree;
    if (value !== null && typeof value !== "string") this.fail(`must be text, not ${this.kind}`);
    if (value?.includes("\0")) this.fail("holds a NUL character");
    return value ?? "";
  }

  /** Text that people also write as a list or a map, such as given, when and then. */
  prose(): string {
    const { value } = this.tree;
    if (Array.isArray(value))
      return this.items()
        .map((item) => item.prose())
        .filter(Boolean)
        .join("\n");
    if (!(value instanceof Map)) return this.text();
    this.count(value.size);
    const parts = [...value.keys()].map((key) => [key, this.get(key).prose()]);
    return parts.flatMap(([key, text]) => (text ? `${key}: ${text}` : [])).join("\n");
  }

  /** A lone value counts as a list of one. */
  items(): Field[] {
    const { value } = this.tree;
    if (!Array.isArray(value)) return value === null || value === "" ? [] : [this];
    this.count(value.length);
    return value.map((tree, index) => new Field(tree, [...this.at, index], true, this.tally));
  }

  texts(): string[] {
    return this.items().map((item) => item.text() || item.fail("is empty"));
  }

  place(...fields: string[]): Placed {
    const lines: Record<string, number> = {};
    for (const name of this.isMap ? fields : []) {
      const field = this.get(name);
      if (field.line !== this.line) lines[name] = field.line;
      for (const [index, { line }] of field.items().entries())
        if (line !== field.line) lines[`${name}.${index}`] = line;
    }
    return { at: this.at, line: this.line, ...(Object.keys(lines).length > 0 && { lines }) };
  }

  private get kind(): string {
    return this.isMap ? "a map" : this.isText ? "text" : "a list";
  }

  private count(items: number): void {
    this.tally.items += items;
    if (this.tally.items > MOST_ENTRIES) throw new Malformed(this.line, TOO_MANY);
  }
}

/** Hands `read` a text of a safe size, with no byte order mark, and turns what it throws into a problem. */
export function readGuarded<T>(text: string, read: (text: string) => T): Parsed<T> {
  if (text.length > MOST_CHARACTERS) return unreadable(1, "The file is over the limit of two million characters.");
  if (text.includes("\0"))
    return unreadable(lineAt(text, text.indexOf("\0")), "The file is not text: it holds a NUL character.");
  try {
    return { ok: true, value: read(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n")) };
  } catch (error) {
    if (error instanceof Malformed) return unreadable(error.line, error.message);
    throw error;
  }
}
