import { type MarkdownDocument, parseMarkdown } from "./markdown";
import { splitLines } from "./text";

/** A line of prose, with and without the parts that are struck through. */
export interface ProseLine {
  whole: string;
  live: string;
}

/** A heading, paragraph, table row, or stretch of code or HTML. */
export interface Block {
  kind: "prose" | "code" | "html";
  /** Parses the block's inline Markdown. */
  readLines(): ProseLine[];
  /** Zero-based. */
  line: number;
  heading: number | null;
  listDepth: number;
  opensListItem: boolean;
  isQuoted: boolean;
}

type InlineParser = Pick<MarkdownDocument, "inline">;

/** Bold text and code spans of the plainest kind, which is all the markup that most lines have. */
const PLAIN_SPAN =
  /(?<=^| )(?:\*\*([A-Za-z](?:[A-Za-z\d -]*[A-Za-z\d])?)\*\*(?=$|[ :.,])|`([^`\s](?:[^`\n]*[^`\s])?)`(?!`))/g;
const HAS_MARKUP = /[\n\\`*~<&[]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])/;
const STRIKE_OR_BREAK_TAG = /^<(\/?)(del|s|strike|br)[\s/>]/i;
const FORMATTING_TAG = /^<(?:!|\/?(?:a|b|i|u|em|ins|strong|span|code|kbd|mark|sub|sup)[\s/>])/i;

/** A heading's marks, an item's, or the indent of an item's next line; then text that can open no block of its own. */
const PLAIN_LINE =
  /^(?:(#{1,6}) |([-*]|\d{1,3}\.) |( {2}))?((?:\[[ xX]\] )?(?:\*\*|~~|`)?[A-Za-z](?:[^\0\r]*[^\s#\0])?)$/;
const WITHOUT_REFERENCES: InlineParser = { inline: (content) => parseMarkdown("").inline(content) };

/** Headings, paragraphs and flat lists, in a small part of the full parser's time. Null if the text has anything else. */
export function readPlainBlocks(text: string): Block[] | null {
  const blocks: Block[] = [];
  let open: { source: string; isItem: boolean } | null = null;
  let line = -1;
  for (const written of splitLines(text)) {
    line++;
    if (written === "") {
      open = null;
      continue;
    }
    const [, hashes, bullet, indent, source] = PLAIN_LINE.exec(written) ?? [];
    // Whether a number can break into a paragraph depends on its value.
    if (!source || (bullet?.endsWith(".") && open?.isItem === false) || (indent && !open?.isItem)) return null;
    if (open && !hashes && !bullet) open.source += `\n${source}`;
    else {
      const own = { source, isItem: bullet !== undefined };
      blocks.push({
        kind: "prose",
        readLines: () => inlineLines(WITHOUT_REFERENCES, own.source),
        line,
        heading: hashes?.length ?? null,
        listDepth: Number(own.isItem),
        opensListItem: own.isItem,
        isQuoted: false,
      });
      open = hashes ? null : own;
    }
  }
  return blocks;
}

export const readBlocks = (text: string): Block[] => readPlainBlocks(text) ?? readAnyBlocks(text);

export function readAnyBlocks(text: string): Block[] {
  const document = parseMarkdown(text);
  const { tokens } = document;
  const blocks: Block[] = [];
  let listDepth = 0;
  let quoteDepth = 0;
  let row: string[] | null = null;

  const add = (index: number, kind: Block["kind"], readLines: Block["readLines"]): void => {
    const opener = tokens[index - 1];
    blocks.push({
      kind,
      readLines,
      line: tokens[index]?.map?.[0] ?? 0,
      heading: opener?.type === "heading_open" ? Number(opener.tag.slice(1)) : null,
      listDepth,
      opensListItem: tokens[index - 2]?.type === "list_item_open",
      isQuoted: quoteDepth > 0,
    });
  };
  for (const [index, { type, tag, nesting, content }] of tokens.entries()) {
    if (tag === "li") listDepth += nesting;
    else if (tag === "blockquote") quoteDepth += nesting;
    else if (type === "tr_close") row = null;
    else if (type === "tr_open") {
      const cells: string[] = [];
      row = cells;
      add(index, "prose", () => [joined(cells.flatMap((cell) => inlineLines(document, cell)))]);
    } else if (type === "html_block") add(index, "html", () => htmlLines(content));
    else if (tag === "code") add(index, "code", () => [{ whole: content, live: content }]);
    else if (type === "inline" && row) row.push(content);
    else if (type === "inline") add(index, "prose", () => inlineLines(document, content));
  }
  return blocks;
}

export function joined(lines: ProseLine[]): ProseLine {
  if (lines.length === 1) return lines[0] as ProseLine;
  return { whole: lines.map((line) => line.whole).join(" "), live: lines.map((line) => line.live).join(" ") };
}

/** Null if the source has any markup but plain spans. */
function plainTextOf(source: string): string | null {
  let text = "";
  let outside = "";
  let end = 0;
  for (let span = PLAIN_SPAN.exec(source); span; span = PLAIN_SPAN.exec(source)) {
    const before = source.slice(end, span.index);
    outside += before;
    text += before + (span[1] ?? span[2]);
    end = PLAIN_SPAN.lastIndex;
  }
  const rest = source.slice(end);
  return HAS_MARKUP.test(outside + rest) ? null : text + rest;
}

function inlineLines(document: InlineParser, source: string): ProseLine[] {
  const text = plainTextOf(source);
  if (text !== null) return [{ whole: text, live: text }];
  let line: ProseLine = { whole: "", live: "" };
  const lines = [line];
  let strikeDepth = 0;
  for (const { type, content } of document.inline(source)) {
    const tag = type === "html_inline" ? STRIKE_OR_BREAK_TAG.exec(content) : null;
    if (type === "softbreak" || type === "hardbreak" || tag?.[2]?.toLowerCase() === "br") {
      line = { whole: "", live: "" };
      lines.push(line);
    } else if (type === "s_open" || tag?.[1] === "") strikeDepth++;
    else if (type === "s_close" || tag?.[1] === "/") strikeDepth--;
    else if (type !== "html_inline" || !FORMATTING_TAG.test(content)) {
      // Other tag-like text, such as <id> in a path, is part of what the line says.
      line.whole += content;
      if (strikeDepth <= 0) line.live += content;
    }
  }
  return lines;
}

/** Markdown stops at an HTML block, but what is written inside one is still there for its readers. */
function htmlLines(html: string): ProseLine[] {
  const visible = html.replace(/<!--.*?(?:-->|$)|<pre\b.*?(?:<\/pre>|$)/gis, (hidden) => hidden.replace(/.+/g, ""));
  const stripTags = (text: string): string => text.replace(/<[^<>]*>/g, " ");
  return visible.split(/\n|(?=<(?:li|tr|p)\b)/i).map((line) => ({
    whole: stripTags(line),
    live: stripTags(line.replace(/<(del|s|strike)>.*?(?:<\/\1>|$)|~~.*?(?:~~|$)/gi, "")),
  }));
}
