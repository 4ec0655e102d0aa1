import { CRITERION_PATTERN, criterionId } from "./criterion-id";
import { splitFrontmatter } from "./frontmatter";
import { type Block, joined, type ProseLine, readBlocks } from "./markdown-blocks";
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
  /** All that the section shows and does not strike through, for looking up quotations. */
  text: string;
}

export interface FeatureDocument {
  title: string | null;
  section: CriteriaSection | null;
}

/** An id at the start of a line, and the lines that belong to it. */
interface Definition {
  id: string;
  isIdStruck: boolean;
  lines: ProseLine[];
  line: number;
  block: Block;
}

const MAY_HAVE_TITLE_OR_SECTION = /criteria|(?<!#)#[ \t]|^ {0,3}=/im;
const SECTION_TITLE = /^[^\p{L}]*acceptance[\s_-]+criteria\b/iu;
const DEFINITION = new RegExp(String.raw`^(?:\[[xX]\]|\d{1,3}[.)] )?[^\p{L}\p{N}]*${CRITERION_PATTERN}(.*)$`, "us");
const NOTE = /^[^\p{L}\p{N}]*(?:notes?|n\.?b\.?|todo)\s*[:(\-\u2010-\u2015]/iu;
const LEADING_SEPARATOR = /^[\s\]).:|\-\u2010-\u2015]+/;
const SAYS_REMOVED =
  /^[^\p{L}\p{N}]*(?:$|(?:removed|dropped|deleted|withdrawn|obsolete|deprecated|descoped|superseded)\s*(?:$|[^\p{L}\s]|(?:in|on|by|as|per|since|because|after)\b))/iu;

const firstLineOf = (block: Block): ProseLine => block.readLines()[0] ?? { whole: "", live: "" };

export function readFeatureDocument(file: string): FeatureDocument {
  const frontmatter = splitFrontmatter(file);
  const bodyOffset = frontmatter.ok ? frontmatter.value.bodyOffset : 0;
  // Editors put no-break spaces after list and heading marks, where Markdown would then see only text.
  const body = file.slice(bodyOffset).replace(/[\u00A0\u202F]/g, " ");
  const blocks = MAY_HAVE_TITLE_OR_SECTION.test(body) ? readBlocks(body) : [];
  const titleBlock = blocks.find((block) => block.heading === 1);
  const title = titleBlock ? firstLineOf(titleBlock).live : null;

  const inSection: Block[] = [];
  let firstHeading: Block | undefined;
  let level: number | null = null;
  for (const block of blocks) {
    const text = block.heading === null ? "" : firstLineOf(block).whole;
    if (block.heading !== null && !block.isQuoted && SECTION_TITLE.test(text)) {
      firstHeading ??= block;
      level = Math.min(level ?? block.heading, block.heading);
    } else if (level !== null && endsSection(block, level) && !DEFINITION.test(text)) {
      level = null;
    } else if (level !== null) {
      inSection.push(block);
    }
  }
  if (!firstHeading) return { title, section: null };
  const firstLine = lineAt(file, bodyOffset);
  return { title, section: { line: firstLine + firstHeading.line, ...readSection(inSection, firstLine) } };
}

const endsSection = ({ heading, isQuoted, listDepth }: Block, level: number): boolean =>
  heading !== null && heading <= level && !isQuoted && listDepth === 0;

function readSection(blocks: Block[], firstLine: number): Omit<CriteriaSection, "line"> {
  const definitions: Definition[] = [];
  const shown: string[] = [];
  let open: Definition | undefined;

  for (const block of blocks) {
    const lines = block.readLines();
    for (const line of lines) shown.push(line.live);
    if (block.isQuoted || block.kind === "code") continue;
    if (open && !continues(open.block, block)) open = undefined;
    if (block.kind === "prose" && NOTE.test(lines[0]?.whole ?? "")) continue;
    for (const [index, line] of lines.entries()) {
      const isWrapped = index > 0 && block.kind === "prose";
      const started = definitionsAt(line, isWrapped, { line: firstLine + block.line + index, block });
      if (started.length === 0) open?.lines.push(line);
      definitions.push(...started);
      open = started.at(-1) ?? open;
    }
  }

  const section = { defined: [] as Criterion[], struck: [] as Criterion[], text: shown.join("\n") };
  for (const { id, isIdStruck, lines, line } of definitions) {
    const { whole, live } = joined(lines);
    const isStruck = isIdStruck || (live !== whole && SAYS_REMOVED.test(live));
    const text = oneLine((isStruck ? whole : live).replace(LEADING_SEPARATOR, ""));
    (isStruck ? section.struck : section.defined).push({ id, text, line });
  }
  return section;
}

/** A renumbering such as `~~AC-2~~ AC-3: …` both removes one id and defines another. */
function definitionsAt(line: ProseLine, isWrapped: boolean, place: Pick<Definition, "line" | "block">): Definition[] {
  const inWhole = DEFINITION.exec(line.whole);
  const [, wholeNumber, whole = ""] = inWhole ?? [];
  const [, liveNumber, live = ""] = (line.live === line.whole ? inWhole : DEFINITION.exec(line.live)) ?? [];
  // A wrapped sentence can start a line with an id by chance; a definition there has a separator or a capital after it.
  if (isWrapped && !/^\s*[:)\]\-\u2010-\u2015]|^\.?\s+\p{Lu}/u.test(liveNumber ? live : whole)) return [];
  const definitions: Definition[] = [];
  if (wholeNumber && wholeNumber !== liveNumber) {
    const text = liveNumber ? live : whole;
    definitions.push({ id: criterionId(wholeNumber), isIdStruck: true, lines: [{ whole: text, live: "" }], ...place });
  }
  if (liveNumber) {
    const lines = [{ whole: wholeNumber === liveNumber ? whole : live, live }];
    definitions.push({ id: criterionId(liveNumber), isIdStruck: false, lines, ...place });
  }
  return definitions;
}

/** A heading's criterion runs to the next heading, and a list item's over what is nested in it. */
function continues(definition: Block, next: Block): boolean {
  if (next.heading !== null) return false;
  if (definition.heading !== null) return true;
  if (definition.listDepth === 0) return false;
  return next.listDepth > definition.listDepth || (next.listDepth === definition.listDepth && !next.opensListItem);
}
