import { parseMarkdown } from "../markdown";
import { Malformed } from "../task-plan/tree";
import { pathsIn } from "./list-items";

export type Section = "spec" | "verification" | "scope";
export type Part =
  "requirements" | "expected" | "forbidden" | "commands" | "scenarios" | "evidence" | "changed" | "summary";

/** A line of prose, a list item, a table row or a fenced block, with the place where it stands. */
export interface Entry {
  section: Section | null;
  part: Part | null;
  kind: "prose" | "item" | "fence";
  /** As written, without its label, since inline Markdown would take a glob's stars for emphasis. */
  text: string;
  /** Of a fence. */
  language: string;
  line: number;
}

export interface Outline {
  titleLine: number | null;
  sections: Map<Section, number>;
  entries: Entry[];
  /** The source that is left in a section when labels and the parts that are lists are taken out. */
  proseOf(section: Section): string;
}

export const LONGEST_ITEM = 2000;
/** Word processors and chat windows leave bullets and no-break spaces, which Markdown does not know. */
const PASTED_MARK = /^( *)(•(?=\s)|(?:[-*]|#+)(?=\u00A0))[ \t\u00A0]/gm;
const TITLE = /^(?:qa|verification) request\b/;
const SECTIONS: [Section, RegExp][] = [
  ["spec", /^spec(?:ification)?s?$/],
  ["verification", /^(?:required )?verifications?$/],
  ["scope", /^scope$/],
];
const PARTS: [Part, RegExp, Section?][] = [
  ["requirements", /^requirements?$/, "spec"],
  ["expected", /^(?:expected (?:changed )?(?:files?|paths?)|files expected)(?: to change)?$/],
  ["forbidden", /^(?:must not(?: do| touch| change)?|do not touch|forbidden)(?: scope| files| paths)?$/],
  ["commands", /^commands?(?: to run)?$/, "verification"],
  ["scenarios", /^(?:e2e )?scenarios?$/, "verification"],
  ["evidence", /^evidence(?: paths?| files?)?$/, "verification"],
  ["changed", /^(?:changed files?|files changed|modified files|files)$/, "scope"],
  ["summary", /^(?:change )?summary$/, "scope"],
];
const LABELLED = /^(?:(\*\*|__)([^*_]{1,50})\1:?|([\w ()-]{1,50})(?::|$))\s*(.*)$/s;

export const nameOf = (label: string): string =>
  label
    .toLowerCase()
    .replace(/\([^()]*\)/g, "")
    .replace(/[^a-z0-9]+/g, " ")
    .trim()
    .replace(/^\d+ /, "");

const partNamed = (label: string, section: Section | null): Part | undefined =>
  PARTS.find(([, pattern, home = section]) => home === section && pattern.test(nameOf(label)))?.[0];

const isProse = (part: Part | null): boolean => part === null || part === "requirements" || part === "summary";

/** Sorts a request's blocks into sections and parts. Quotations and comments are never structure. */
export function outlineOf(written: string): Outline {
  const source = written.replace(PASTED_MARK, (_, indent, mark) => `${indent}${mark === "•" ? "-" : mark} `);
  const { tokens } = parseMarkdown(source);
  const lines = source.split("\n");
  const outline: Omit<Outline, "proseOf"> = { titleLine: null, sections: new Map(), entries: [] };
  const owners: (Section | null)[] = [];
  let section: Section | null = null;
  let sectionLevel = 0;
  /** A heading's part lasts to the next heading. A label, whose level is infinite, has its own line or item, or else the next list. */
  let open: { part: Part; until: number; level: number }[] = [];
  let itemEnd = 0;
  let labelLine = 0;
  let skipUntil = 0;

  const partAt = (at: number): Part | null => open.findLast(({ until }) => at < until)?.part ?? null;
  const closeLabels = (): void => {
    open = open.filter(({ level }) => level < Infinity);
  };
  const ownUpTo = (at: number): void => {
    while (owners.length < at) owners.push(isProse(partAt(owners.length)) ? section : null);
  };
  const add = (kind: Entry["kind"], text: string, at: number, language = ""): void => {
    const part = partAt(at);
    if (kind !== "fence" && text.length > LONGEST_ITEM && (section === "verification" || !isProse(part)))
      throw new Malformed(at + 1, `The line is longer than ${LONGEST_ITEM} characters.`);
    if (text) outline.entries.push({ section, part, kind, text, language, line: at + 1 });
  };

  function heading(text: string, level: number, at: number, end: number): void {
    const named = SECTIONS.find(([, pattern]) => pattern.test(nameOf(text)))?.[0];
    const [, , bold, plain, rest = ""] = LABELLED.exec(text) ?? [];
    const part = partNamed(bold ?? plain ?? text, section);
    open = open.filter((it) => it.level < level);
    if (outline.titleLine === null && TITLE.test(nameOf(text))) outline.titleLine = at + 1;
    else if (named && !(outline.sections.has(named) && level > sectionLevel)) {
      if (outline.sections.has(named)) throw new Malformed(at + 1, `The section "${text}" is given twice.`);
      outline.sections.set(named, at + 1);
      [section, sectionLevel, open] = [named, level, []];
    } else if (part) {
      open.push({ part, until: Infinity, level });
      add("item", rest, at);
    } else {
      if (level <= sectionLevel) section = null;
      outline.entries.push({ section, part: null, kind: "prose", text: `# ${text}`, language: "", line: at + 1 });
      return;
    }
    while (owners.length < end) owners.push(null);
  }

  function line(text: string, at: number, isItem: boolean): void {
    const [, , bold, plain, rest = ""] = LABELLED.exec(text) ?? [];
    const part = partNamed(bold ?? plain ?? "", section);
    const isBareWord = plain !== undefined && !text.includes(":");
    if (!part || (isBareWord && isItem && !text.includes(" ") && !isProse(partAt(at)))) {
      const followsList = at >= itemEnd && itemEnd > labelLine + 1;
      if (followsList || (bold && !rest && !isItem)) closeLabels();
      if (
        isItem &&
        section === "scope" &&
        partAt(at) === null &&
        pathsIn(text.slice(0, LONGEST_ITEM), false).length > 0
      )
        open.push({ part: "changed", until: itemEnd, level: Infinity });
      add(isItem ? "item" : "prose", text, at);
      return;
    }
    const hasItsOwn =
      at < itemEnd ? rest !== "" || lines.slice(at + 1, itemEnd).some(Boolean) : rest !== "" && !isProse(part);
    open = open.filter((it) => at < it.until && it.part !== part);
    if (at >= itemEnd) closeLabels();
    open.push({ part, until: hasItsOwn ? Math.max(itemEnd, at + 1) : Infinity, level: Infinity });
    labelLine = at;
    add("item", rest, at);
    lines[at] = rest;
  }

  for (const [index, { type, tag, map, content, info }] of tokens.entries()) {
    if (!map || map[0] < skipUntil) continue;
    const [at, end] = map;
    ownUpTo(at);
    if (type === "blockquote_open" || type === "thead_open") skipUntil = end;
    else if (type === "list_item_open") itemEnd = end;
    else if (type === "fence" || type === "code_block") add("fence", content, at, nameOf(info).split(" ")[0]);
    else if (type === "heading_open" || type === "tr_open") {
      if (type === "tr_open") add("item", (lines[at] ?? "").replace(/^\s*\|\s*|\|\s*$/g, "").trim(), at);
      else heading(tokens[index + 1]?.content ?? "", Number(tag.slice(1)), at, end);
      skipUntil = end;
    } else if (type === "inline") {
      for (const [offset, text] of content.split("\n").entries()) {
        ownUpTo(at + offset);
        const isItem = offset === 0 && tokens[index - 2]?.type === "list_item_open";
        line(text.trim().replace(/^\[[ xX]\] +/, ""), at + offset, isItem);
      }
    }
  }
  ownUpTo(lines.length);
  return { ...outline, proseOf: (wanted) => lines.filter((_, at) => owners[at] === wanted).join("\n") };
}
