import { type Block, blocksOf, isInside, pathKey, type TestFile } from "../model";
import type { Version } from "./imports";
import { indentAt, insertion, lineStart, type Splice } from "./splice";

const MULTILINE_STRING = /`[^`]*\n[^`]*`|"""|'''/;

/** The blocks directly in a suite, or at the top of the file. */
function membersOf(model: TestFile, suite: Block | undefined): Block[] {
  const inside = blocksOf(model).filter((block) => !suite || isInside(suite, block));
  return inside.filter((block) => !model.suites.some((other) => inside.includes(other) && isInside(other, block)));
}

/** Beside its nearest neighbour of old, or else after the last in its suite. Null if the suite has nothing to go by. */
function placeFor(
  current: Version,
  home: Block | undefined,
  oldMembers: Block[],
  unit: Block,
): { anchor: Block; isBefore: boolean } | null {
  const members = membersOf(current.model, home).filter(({ obstacle }) => !obstacle || obstacle === home?.obstacle);
  const present = (blocks: Block[]): Block | undefined =>
    blocks.flatMap((block) => members.find((member) => pathKey(member) === pathKey(block)) ?? [])[0];
  const earlier = present(oldMembers.filter(({ start }) => start < unit.start).reverse());
  const later = present(oldMembers.filter(({ start }) => start > unit.start));
  const anchor = earlier ?? later ?? members.at(-1);
  return anchor ? { anchor, isBefore: !earlier && later !== undefined } : null;
}

/** After all else in a suite that has no test to go by, or in the file. */
function atEnd({ text, model, lineEnd }: Version, home: Block | undefined, lines: string): Splice {
  const closing =
    home && model.language !== "python" ? text.lastIndexOf("}", home.end - 1) : (home?.end ?? text.length);
  const at = text.slice(0, closing).trimEnd().length;
  const gap = text[at - 1] === "{" ? lineEnd : lineEnd.repeat(model.language === "python" && !home ? 3 : 2);
  return insertion(at, (at > 0 ? gap : "") + lines + (text.slice(at, closing + 1).includes("\n") ? "" : lineEnd));
}

/** Sets `code`, the old text of `unit`, into the suite `home`. Null if it cannot be indented to fit. */
export function blockSplice(
  current: Version,
  old: Version,
  home: Block | undefined,
  unit: Block,
  code: string,
): Splice | null {
  const { lineEnd } = current;
  const oldHome = old.model.suites.findLast((suite) => isInside(suite, unit));
  const place = placeFor(current, home, membersOf(old.model, oldHome), unit);
  const oldIndent = indentAt(old.text, unit.start);
  const indent = place ? indentAt(current.text, place.anchor.start) : oldIndent;
  const canShift = !MULTILINE_STRING.test(code);
  if (indent !== oldIndent && !canShift && old.model.language === "python") return null;
  const lines = code
    .split(/\r?\n/)
    .map((line, index) =>
      index > 0 && canShift && line !== "" && line.startsWith(oldIndent) ? indent + line.slice(oldIndent.length) : line,
    )
    .join(lineEnd);
  if (!place) return atEnd(current, home, indent + lines);

  const beside = place.isBefore
    ? /^\s*/.exec(old.text.slice(unit.end))
    : /\s*$/.exec(old.text.slice(Math.max(0, unit.start - 200), unit.start));
  const gap = lineEnd.repeat(Math.max(1, (beside?.[0] ?? "").split("\n").length - 1)) + indent;
  const isOnOneLine = current.text.slice(lineStart(current.text, place.anchor.start), place.anchor.start).trim() !== "";
  if (place.isBefore) return insertion(place.anchor.start, (isOnOneLine ? gap : "") + lines + gap);
  return insertion(place.anchor.end, gap + lines + (isOnOneLine ? gap : ""));
}
