import { CRITERION_PATTERN, criterionId } from "./criterion-id";
import { splitFrontmatter } from "./frontmatter";
import { parseMarkdown, type Token } from "./markdown";
import { lineAt, oneLine } from "./text";

export interface Criterion {
  id: string;
  text: string;
  line: number;
}

export interface CriteriaSection {
  line: number;
  defined: Criterion[];
  /** Definitions that are struck through. */
  struck: Criterion[];
  /** All of the section's prose that is not struck through, for looking up quotations. */
  text: string;
}

export interface FeatureDocument {
  title: string | null;
  section: CriteriaSection | null;
}

/** A line of prose, with and without the parts that are struck through. */
interface ProseLine {
  whole: string;
  live: string;
}

/** A heading, paragraph or table row. */
interface Block {
  lines: ProseLine[];
  line: number;
  heading: number | null;
  listDepth: number;
  opensListItem: boolean;
  isNote: boolean;
}

const SECTION_TITLE = /^[^\p{L}]*acceptance\s+criteria\b/iu;
const DEFINITION = new RegExp(String.raw`^(?:\[[ xX]\])?[^\p{L}\p{N}]*${CRITERION_PATTERN}(.*)$`, "us");
const LEADING_SEPARATOR = /^[\s\]).:|\-\u2010-\u2015]+/;
const SAYS_REMOVED = /^\W*(?:$|removed|dropped|deleted|withdrawn|obsolete|deprecated)/i;

export function readFeatureDocument(file: string): FeatureDocument {
  const frontmatter = splitFrontmatter(file);
  const bodyOffset = frontmatter.ok ? frontmatter.value.bodyOffset : 0;
  const blocks = blocksOf(parseMarkdown(file.slice(bodyOffset)), lineAt(file, bodyOffset));
  const title = blocks.find((block) => block.heading === 1)?.lines[0]?.live ?? null;

  const inSection: Block[] = [];
  let firstHeading: Block | undefined;
  let level: number | null = null;
  for (const block of blocks) {
    const text = block.lines[0]?.whole ?? "";
    if (block.heading !== null && !block.isNote && SECTION_TITLE.test(text)) {
      firstHeading ??= block;
      level = Math.min(level ?? block.heading, block.heading);
    } else if (level !== null && block.heading !== null && block.heading <= level && !DEFINITION.test(text)) {
      level = null;
    } else if (level !== null) {
      inSection.push(block);
    }
  }
  return { title, section: firstHeading ? { line: firstHeading.line, ...definitionsOf(inSection) } : null };
}

function definitionsOf(blocks: Block[]): Omit<CriteriaSection, "line"> {
  const defined: Criterion[] = [];
  const struck: Criterion[] = [];
  let open: { criterion: Criterion; block: Block } | null = null;

  for (const block of blocks) {
    if (block.isNote) continue;
    if (open && !continues(open.block, block)) open = null;
    for (const [index, line] of block.lines.entries()) {
      const [, number, rest = ""] = DEFINITION.exec(line.whole) ?? [];
      // A wrapped sentence can start a line with an id by chance; a definition there has a separator after it.
      if (number && (index === 0 || /^\s*[:)\]\-\u2010-\u2015]/.test(rest))) {
        const liveRest = DEFINITION.exec(line.live)?.[2];
        const isStruck = liveRest === undefined || (line.live !== line.whole && SAYS_REMOVED.test(liveRest));
        const text = (isStruck ? rest : liveRest).replace(LEADING_SEPARATOR, "");
        open = { criterion: { id: criterionId(number), text: oneLine(text), line: block.line + index }, block };
        (isStruck ? struck : defined).push(open.criterion);
      } else if (open) {
        open.criterion.text = oneLine(`${open.criterion.text} ${line.live || line.whole}`);
      }
    }
  }
  return { defined, struck, text: blocks.flatMap((block) => block.lines.map((line) => line.live)).join("\n") };
}

/** A heading's criterion runs to the next heading, and a list item's over what is nested in it. */
function continues(definition: Block, next: Block): boolean {
  if (next.heading !== null) return false;
  if (definition.heading !== null) return true;
  if (definition.listDepth === 0) return false;
  return next.listDepth > definition.listDepth || (next.listDepth === definition.listDepth && !next.opensListItem);
}

function blocksOf(tokens: Token[], firstLine: number): Block[] {
  const blocks: Block[] = [];
  let listDepth = 0;
  let quoteDepth = 0;
  let row: ProseLine | null = null;

  for (const [index, token] of tokens.entries()) {
    const add = (lines: ProseLine[]): void => {
      const opener = tokens[index - 1];
      blocks.push({
        lines,
        line: firstLine + (token.map?.[0] ?? 0),
        heading: opener?.type === "heading_open" ? Number(opener.tag.slice(1)) : null,
        listDepth,
        opensListItem: tokens[index - 2]?.type === "list_item_open",
        isNote: quoteDepth > 0,
      });
    };
    if (token.tag === "li") listDepth += token.nesting;
    else if (token.tag === "blockquote") quoteDepth += token.nesting;
    else if (token.type === "tr_close") row = null;
    else if (token.type === "tr_open") {
      row = { whole: "", live: "" };
      add([row]);
    } else if (token.type === "html_block") add(htmlLines(token.content));
    else if (token.type === "inline") {
      const lines = inlineLines(token.children ?? []);
      if (!row) {
        add(lines);
        continue;
      }
      row.whole += `${lines.map((line) => line.whole).join(" ")} `;
      row.live += `${lines.map((line) => line.live).join(" ")} `;
    }
  }
  return blocks;
}

function inlineLines(children: Token[]): ProseLine[] {
  let line: ProseLine = { whole: "", live: "" };
  const lines = [line];
  let strikeDepth = 0;
  for (const { type, content } of children) {
    const tag = type === "html_inline" ? /^<(\/?)(del|s|strike|br)\b/i.exec(content) : null;
    if (type === "softbreak" || type === "hardbreak" || tag?.[2]?.toLowerCase() === "br") {
      line = { whole: "", live: "" };
      lines.push(line);
    } else if (type === "s_open" || tag?.[1] === "") strikeDepth++;
    else if (type === "s_close" || tag?.[1] === "/") strikeDepth--;
    else if (type !== "html_inline" || !/^<(?:!|\/?(?:a|b|i|em|strong|span|code)\b)/i.test(content)) {
      // Other tag-like text, such as <id> in a path, is part of what the criterion says.
      line.whole += content;
      if (strikeDepth <= 0) line.live += content;
    }
  }
  return lines;
}

/** Markdown stops at an HTML block, but a criterion written inside one is still there for its readers. */
function htmlLines(html: string): ProseLine[] {
  const visible = html.replace(/<!--.*?(?:-->|$)|<pre\b.*?(?:<\/pre>|$)/gis, "");
  const stripTags = (text: string): string => text.replace(/<[^<>]*>/g, " ");
  return visible
    .split(/\n|(?=<(?:li|tr|p)\b)/i)
    .map((line) => ({ whole: stripTags(line), live: stripTags(line.replace(/<(del|s)\b.*?<\/\1>/gi, "")) }))
    .map(({ whole, live }) => ({ whole: withSeparator(whole), live: withSeparator(live) }));
}

const withSeparator = (line: string): string => line.replace(DEFINITION, "AC-$1: $2");
