import { lastNameOf } from "@/lib/formats/test-code/anatomy/build";
import type { DissectedFile, Routine } from "@/lib/formats/test-code/anatomy/model";
import { attributesOf } from "@/lib/formats/test-code/anatomy/trace/fixtures";
import { walkTerms } from "@/lib/formats/test-code/anatomy/walk";
import { contains, type Span } from "@/lib/formats/test-code/model";
import { afterLast } from "@/lib/formats/text";
import { memoize } from "../../../collections";
import type { Version } from "../change";
import { linesAt } from "./sighting";

/** A test's code, in a file whose model has no such test. */
export interface Remains {
  /** Completes "The test …". Null where it may well run, by means that Winnow does not know. */
  how: string | null;
  at: Span;
}

const LEAST_SHARE = 0.6;

/** Without layout and comment marks. */
export const bare = (code: string): string => code.replace(/[\s/*#;"'`,]+/g, "");

/** The lines that say something, bare. */
const linesIn = (code: string): string[] =>
  code
    .split("\n")
    .map(bare)
    .filter((line) => /\w{2}/.test(line));

function codeOf({ text, comments }: DissectedFile, span: Span): string {
  const inside = comments.filter((comment) => contains(span, comment));
  const starts = [span.start, ...inside.map(({ end }) => end)];
  return starts.map((start, at) => text.slice(start, inside[at]?.start ?? span.end)).join("");
}

export const bodyLinesOf = ({ file, anatomy }: Version): string[] => linesIn(codeOf(file, anatomy.test.body));

export function holdsMost(text: string, lines: string[]): boolean {
  const held = bare(text);
  return lines.length > 0 && lines.filter((line) => held.includes(line)).length >= LEAST_SHARE * lines.length;
}

/** Comments with nothing but space between them are one. */
export const commentBlocksOf = memoize(({ text, comments }: DissectedFile): Span[] => {
  const blocks: Span[] = [];
  for (const comment of comments) {
    const last = blocks.at(-1);
    if (last && text.slice(last.end, comment.start).trim() === "") last.end = comment.end;
    else blocks.push({ ...comment });
  }
  return blocks;
});

const pythonStringsOf = memoize(({ text, model }: DissectedFile): Span[] =>
  model.language !== "python"
    ? []
    : [...text.matchAll(/^[ \t]*r?("""|''').*?\1/gms)].map(({ index, 0: { length } }) => ({
        start: index,
        end: index + length,
      })),
);

function asComment(version: Version, file: DissectedFile): Remains | null {
  const [title, lines] = [bare(version.anatomy.test.title), bodyLinesOf(version)];
  const block = [...commentBlocksOf(file), ...pythonStringsOf(file)].find(({ start, end }) => {
    const text = file.text.slice(start, end);
    return bare(text).includes(title) && holdsMost(text, lines);
  });
  if (!block) return null;
  const offset = file.text.slice(block.start, block.end).indexOf(version.anatomy.test.title);
  return { how: "is commented out", at: { start: block.start + Math.max(0, offset), end: block.end } };
}

function annotationsOf({ steps }: DissectedFile, { site }: Routine): string[] {
  const names: string[] = [];
  walkTerms(steps, (term) => {
    if (term.kind === "function" && contains(site, term) && names.length === 0)
      names.push("", ...attributesOf(term).map(lastNameOf));
    return term.start <= site.start || contains(site, term);
  });
  return names;
}

function asFunction(version: Version, file: DissectedFile): Remains | null {
  const [{ title }, lines] = [version.anatomy.test, bodyLinesOf(version)];
  const stem = (name: string): string => name.replace(/test|_|.*\./gi, "").toLowerCase();
  const known = new Set(version.file.routines.map(({ name }) => name));
  const hasItsName = ({ name }: Routine): boolean =>
    name === title && !known.has(name) && file.model.language !== "javascript";
  const isAlike = ({ name, site }: Routine): boolean =>
    !known.has(name) &&
    (lines.length > 1 || stem(name).includes(stem(title))) &&
    holdsMost(file.text.slice(site.start, site.end), lines);
  const routine = file.routines.find(hasItsName) ?? file.routines.find(isAlike);
  if (!routine) return null;

  const name = afterLast(".", routine.name);
  const outside =
    codeOf(file, { start: 0, end: routine.site.start }) +
    codeOf(file, { start: routine.site.end, end: file.text.length });
  const isExported = /\bexports?\b/.test(linesAt(file.text, routine.site, 1));
  const isCalled = isExported || (outside.split(/[^\w$]+/).includes(name) && name !== title);
  const annotations = annotationsOf(file, routine);
  const isOldStyle =
    file.model.language === "java" &&
    name.startsWith("test") &&
    !/@Test\b|junit\.(?:Test|jupiter)/.test(version.file.text + file.text);
  const nameAt = Math.max(routine.site.start, file.text.indexOf(name, routine.site.start));
  const at = { start: nameAt, end: nameAt + 1 };
  const isIdleFixture =
    annotations.includes("fixture") && !/\b(?:autouse|name)\s*=/.test(file.text.slice(routine.site.start, nameAt));
  if (isIdleFixture && version.anatomy.assertions.length > 0 && !outside.split(/\W+/).includes(name))
    return { how: "is now a fixture that nothing in its file asks for", at };
  const hook = name === title && annotations.find((each) => /^(?:Before|After)/.test(each));
  // Set-up that was marked as a test by mistake has its proper annotation now.
  if (hook && version.anatomy.assertions.length > 0 && !/^(?:set_?up|tear_?down|init|clean|before|after)/i.test(name))
    return { how: `is now a \`@${hook}\` hook, so it is not run as a test`, at };
  const mayRun =
    isCalled ||
    isOldStyle ||
    /^Benchmark/.test(name) ||
    annotations.some((each) => /Test|Property|Theory|Benchmark|^Before|^After|fixture/.test(each));
  const cause =
    name !== title
      ? `is now called \`${name}\``
      : file.model.language === "java"
        ? "has lost its annotation"
        : "has a new form";
  return { how: mayRun ? null : `${cause}, so the runner does not find it`, at };
}

/** JavaScript's `_it("…", …)`, or a definer of the project's own. */
function asOtherCall(version: Version, file: DissectedFile): Remains | null {
  const [{ title }, lines] = [version.anatomy.test, bodyLinesOf(version)];
  let found: Remains | null = null;
  walkTerms(file.steps, (term) => {
    const [first] = term.kind === "call" ? term.args : [];
    if (term.kind !== "call" || first?.kind !== "literal" || first.value !== title) return !found;
    if (
      file.model.tests.some(({ start, end }) => start <= term.start && term.end <= end) ||
      !holdsMost(file.text.slice(term.start, term.end), lines)
    )
      return true;
    const callee = file.text.slice(term.callee.start, term.callee.end);
    const isDisabling =
      /^[x_]+(?:it|test)\b|^(?:it|test)_+$|skip(?!_?(?:if|on|unless|when))|noop|disabled|ignore|pending|todo/i.test(
        callee,
      );
    found = { how: isDisabling ? `is handed to \`${callee}\`, which does not run it` : null, at: term.callee };
    return false;
  });
  return found;
}

export const isCommentedOut = (version: Version, path: string, head: DissectedFile[]): boolean =>
  head.some((file) => file.path === path && asComment(version, file) !== null);

export function remainsOf(version: Version, file: DissectedFile): Remains | null {
  return (
    asComment(version, file) ??
    (file.model.language === "javascript" ? asOtherCall(version, file) : null) ??
    asFunction(version, file)
  );
}
