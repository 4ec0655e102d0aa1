import { parseMarkdown } from "../markdown";

/** A heading, list item, paragraph or table row. Code and comments are left out. */
export interface Entry {
  kind: "heading" | "item" | "prose" | "row";
  /** As written, without its bullet or box. A row's cells are joined by bars. */
  text: string;
  line: number;
  box: "ticked" | "empty" | null;
  /** The headings above it, outermost first. */
  headings: Entry[];
  /** The list items around it, outermost first. */
  parents: Entry[];
  hasChildren: boolean;
  /** The tag that it stands in, such as `requirements`. */
  tag: string | null;
}

// To Markdown, the lines after a tag are HTML. A heading in its place lets them be a list, on the same lines.
const TAG_LINE = /^[ \t]*(<\/?[a-z_-]+>)[ \t]*$/gim;
const TAG = /^<(\/?)([a-z_-]+)>$/i;
const BOX = /^\[([ xX~-]?)\](?:\s+|$)/;

/** No word, path or gap is longer, and patterns that search the text would backtrack over one that was. */
const LONGEST_RUN = 400;
const RUN = /\s{2,}|\S{100,}/g;

/** Lines are counted from the top of the file, whose frontmatter ends at `bodyOffset`. */
export function readOutline(file: string, bodyOffset = 0): Entry[] {
  const body = file.slice(0, bodyOffset).replace(/[^\n]/g, "") + file.slice(bodyOffset);
  const { tokens } = parseMarkdown(body.replace(/\u00a0/g, " ").replace(TAG_LINE, "###### $1"));
  const entries: Entry[] = [];
  let headings: { level: number; entry: Entry }[] = [];
  const items: (Entry | null)[] = [];
  let [tag, row]: [string | null, Entry | null] = [null, null];

  const add = (kind: Entry["kind"], text: string, line: number): Entry => {
    const [above, parents] = [headings.map(({ entry }) => entry), items.flatMap((item) => item ?? [])];
    const entry: Entry = { kind, text, line, box: null, headings: above, parents, hasChildren: false, tag };
    entries.push(entry);
    return entry;
  };
  const addHeading = (text: string, level: number, line: number): void => {
    const [, closes, name] = TAG.exec(text) ?? [];
    if (name) tag = closes ? null : name.toLowerCase();
    else {
      if (level <= 2) tag = null;
      headings = headings.filter((heading) => heading.level < level);
      headings.push({ level, entry: add("heading", text.replace(/^(?:#+\s*)+/, ""), line) });
    }
  };
  const addItem = (text: string, line: number): void => {
    const item = add("item", text.replace(BOX, "").replace(/(?<!\s)\s*<\/requirements>$/i, ""), line);
    const mark = BOX.exec(text)?.[1];
    if (mark !== undefined) item.box = mark.toLowerCase() === "x" ? "ticked" : "empty";
    for (const parent of item.parents) parent.hasChildren = true;
    items[items.length - 1] = item;
  };

  for (const [index, { type, content: written, map }] of tokens.entries()) {
    const content = written.replace(RUN, (run) => run.slice(0, LONGEST_RUN));
    const [line, opener] = [(map?.[0] ?? 0) + 1, tokens[index - 1]];
    if (type === "list_item_open") items.push(null);
    else if (type === "list_item_close") items.pop();
    else if (type === "tr_open") row = add("row", "", line);
    else if (type === "tr_close") row = null;
    else if (type !== "inline") continue;
    else if (row) row.text += row.text ? ` | ${content}` : content;
    else if (opener?.type === "heading_open") addHeading(content, Number(opener.tag.slice(1)), line);
    else if (items.at(-1) === null) addItem(content.replace(/(?<!\s)\s*\n\s*/g, " "), line);
    else add("prose", content, line);
  }
  return entries;
}

/** In lower case, without accents, markup or a leading number. */
export const plainWords = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .replace(/^[\d ]+(?=\p{L})/u, "")
    .trim();

export const isUnder = (entry: Entry, heading: RegExp): boolean =>
  entry.headings.some(({ text }) => heading.test(plainWords(text)));

/** The value of a line such as `**Priority:** P1`, or of a table's row that starts with the label. */
export function labelled(entries: Entry[], label: string): string | null {
  const pattern = new RegExp(`(?:^|\\| )(?:${label})\\s*[:|]\\s*(\\S.*)$`, "im");
  for (const { text } of entries) {
    const value = pattern.exec(text.replace(/\*\*|__/g, ""))?.[1];
    if (value) return value.trim();
  }
  return null;
}
