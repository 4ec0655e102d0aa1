import { cutShort, DEEPEST_NESTING, LONGEST_VALUE, pastLimit, UnreadableReport } from "../limits";
import { countLineEnds, detached, type Parser } from "./parser";
import { withReferencesRead } from "./xml-text";

export type Attributes = Map<string, string>;

export interface XmlHandler {
  /** Returns true to be given the text inside the element when it closes. */
  open(name: string, attributes: Attributes): boolean;
  close(name: string, text: string): void;
}

const LONGEST_TAG = 1_000_000;
const NAME = /[A-Za-z_\u00c0-\uffff][^\s<>/="']*/y;
const ATTRIBUTE = /\s*([^\s<>/="']+)\s*=\s*(?:"([^"]*)"|'([^']*)')/y;
const TAG_END = /\s*\/?>/y;
const END_TAG = /<\/([^\s<>]+)\s*>/y;
const UNFINISHED_ATTRIBUTE = /\s*(?:\/|[^\s<>/="']+\s*(?:=\s*("[^"]*|'[^']*)?)?)?$/y;
const DOCTYPE = /<!DOCTYPE[^[>]*(?:\[[^\]]*\]\s*)?>/iy;
const SECTIONS = [
  { start: "<![CDATA[", end: "]]>", name: "a CDATA section", isText: true },
  { start: "<!--", end: "-->", name: "a comment", isText: false },
  { start: "<?", end: "?>", name: "a declaration", isText: false },
];

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

/**
 * Reads XML in bounded memory, where the usual parsers hold a whole text or attribute. It insists on matching tags,
 * and forgives the characters that test runners fail to escape.
 */
export class XmlParser implements Parser<void> {
  private buffer = "";
  private at = 0;
  private lineEnds = 0;
  private section: (typeof SECTIONS)[number] | undefined;
  private readonly open: string[] = [];
  /** The text so far of the element that asked for it, with its references still unread. */
  private kept: { depth: number; text: string } | null = null;

  constructor(private readonly handler: XmlHandler) {}

  write(text: string): void {
    this.buffer = this.buffer.slice(this.at) + text;
    this.at = 0;
    this.lineEnds += countLineEnds(text);
    while (this.section ? this.readSection(this.section) : this.readText() && this.readMarkup());
    if (this.buffer.length - this.at > LONGEST_TAG) throw pastLimit(LONGEST_TAG, "characters in one tag");
  }

  end(): void {
    if (this.section) throw cutShort(`inside ${this.section.name}`);
    if (this.open.length > 0) throw cutShort(`before </${this.open.at(-1)?.slice(0, 100)}>`);
    if (this.at < this.buffer.length) throw cutShort("inside a tag");
  }

  private malformed(cause: string): UnreadableReport {
    const line = 1 + this.lineEnds - countLineEnds(this.buffer, this.at);
    return new UnreadableReport(`It is not well-formed XML: line ${line} has ${cause}.`);
  }

  private passText(end: number, isLiteral: boolean): void {
    if (this.kept && this.kept.text.length < LONGEST_VALUE) {
      const text = this.buffer.slice(this.at, end);
      this.kept.text += isLiteral ? text.replaceAll("&", "&amp;") : text;
    }
    this.at = end;
  }

  // Each of these returns false when it needs more input.

  private readText(): boolean {
    const end = this.buffer.indexOf("<", this.at);
    this.passText(end === -1 ? this.buffer.length : end, false);
    return end !== -1;
  }

  private readSection({ end, isText }: (typeof SECTIONS)[number]): boolean {
    const found = this.buffer.indexOf(end, this.at);
    const stop = found === -1 ? Math.max(this.at, this.buffer.length - end.length) : found;
    if (isText) this.passText(stop, true);
    this.at = found === -1 ? stop : stop + end.length;
    if (found !== -1) this.section = undefined;
    return found !== -1;
  }

  private readMarkup(): boolean {
    const mark = this.buffer[this.at + 1];
    if (mark === undefined) return false;
    if (mark === "/") return this.readEndTag();
    if (mark !== "!" && mark !== "?") return this.readStartTag();
    this.section = SECTIONS.find(({ start }) => this.buffer.startsWith(start, this.at));
    if (!this.section) return this.readDoctype();
    this.at += this.section.start.length;
    return true;
  }

  private readDoctype(): boolean {
    const start = this.buffer.slice(this.at, this.at + "<!DOCTYPE".length).toUpperCase();
    if (start.length < "<!DOCTYPE".length) return false;
    if (start !== "<!DOCTYPE") throw this.malformed("a < that starts no tag");
    const doctype = matchAt(DOCTYPE, this.buffer, this.at)?.[0];
    if ((doctype ?? this.buffer).includes("<!ENTITY")) {
      throw new UnreadableReport("It declares XML entities, which are never expanded. Remove its DOCTYPE.");
    }
    this.at += doctype?.length ?? 0;
    return doctype !== undefined;
  }

  private readStartTag(): boolean {
    const name = matchAt(NAME, this.buffer, this.at + 1)?.[0];
    if (!name) throw this.malformed("a < that starts no tag");
    const attributes: Attributes = new Map();
    let at = NAME.lastIndex;
    for (let found = matchAt(ATTRIBUTE, this.buffer, at); found; found = ATTRIBUTE.exec(this.buffer)) {
      at = ATTRIBUTE.lastIndex;
      attributes.set(found[1] as string, withReferencesRead((found[2] ?? found[3] ?? "").slice(0, LONGEST_VALUE)));
    }
    const end = matchAt(TAG_END, this.buffer, at)?.[0];
    if (!end) return this.awaitRestOfTag(name, at);
    this.at = at + end.length;
    if (this.open.push(detached(name)) > DEEPEST_NESTING) throw pastLimit(DEEPEST_NESTING, "levels of nesting");
    if (this.handler.open(localName(name), attributes)) this.kept ??= { depth: this.open.length, text: "" };
    if (end.endsWith("/>")) this.closeElement(name);
    return true;
  }

  /** Drops the end of a long value, so that the tag stays short enough to be read again. */
  private awaitRestOfTag(name: string, at: number): false {
    const unfinished = matchAt(UNFINISHED_ATTRIBUTE, this.buffer, at);
    if (!unfinished) throw this.malformed(`a broken <${name.slice(0, 100)}> tag`);
    const excess = (unfinished[1]?.length ?? 0) - 1 - LONGEST_VALUE;
    if (excess > 0) this.buffer = this.buffer.slice(0, -excess);
    return false;
  }

  private readEndTag(): boolean {
    const name = matchAt(END_TAG, this.buffer, this.at)?.[1];
    if (!name && !this.buffer.includes(">", this.at)) return false;
    if (!name) throw this.malformed("a broken end tag");
    const expected = this.open.at(-1);
    if (name !== expected) {
      const instead = expected ? `where </${expected.slice(0, 100)}> belongs` : "after the end of the document";
      throw this.malformed(`</${name.slice(0, 100)}> ${instead}`);
    }
    this.at = END_TAG.lastIndex;
    this.closeElement(name);
    return true;
  }

  private closeElement(name: string): void {
    const kept = this.kept?.depth === this.open.length ? this.kept : null;
    if (kept) this.kept = null;
    this.open.pop();
    this.handler.close(localName(name), kept ? withReferencesRead(kept.text.slice(0, LONGEST_VALUE)) : "");
  }
}
