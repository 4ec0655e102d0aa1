import { lineEndOf } from "../text";
import { importSplices, type Version } from "./edit/imports";
import { indentAt, insertion, lineStart, type Splice, spliced, statementCuts } from "./edit/splice";
import { type Binding, type Block, type CodeTest, contains, covers, isInside, pathKey, type TestFile } from "./model";
import { losesAllUses } from "./remove";

export type Restoration = { ok: true; text: string } | { ok: false; reason: string };

const refuse = (reason: string): Restoration => ({ ok: false, reason });
const blocksOf = ({ tests, suites }: TestFile): Block[] => [...tests, ...suites].sort((a, b) => a.start - b.start);
const MULTILINE_STRING = /`[^`]*\n[^`]*`|"""|'''/;

/** The blocks directly in a suite, or at the top of the file. */
function membersOf(model: TestFile, suite: Block | undefined): Block[] {
  const inside = blocksOf(model).filter((block) => !suite || isInside(suite, block));
  return inside.filter((block) => !model.suites.some((other) => inside.includes(other) && isInside(other, block)));
}

/** Beside its nearest neighbour of old, or else after the last in its suite. Null if the suite has nothing to go by. */
function placeFor(current: Version, home: Block | undefined, oldMembers: Block[], unit: Block) {
  const members = membersOf(current.model, home).filter(({ obstacle }) => !obstacle || obstacle === home?.obstacle);
  const present = (blocks: Block[]): Block | undefined =>
    blocks.flatMap((block) => members.find((member) => pathKey(member) === pathKey(block)) ?? [])[0];
  const earlier = present(oldMembers.filter(({ start }) => start < unit.start).reverse());
  const later = present(oldMembers.filter(({ start }) => start > unit.start));
  const anchor = earlier ?? later ?? members.at(-1);
  return anchor ? { anchor, isBefore: !earlier && later !== undefined } : null;
}

/** After all else in a suite that has no test to go by, or in the file. */
function atEnd({ text, model }: Version, home: Block | undefined, lines: string): Splice {
  const lineEnd = lineEndOf(text);
  const closing =
    home && model.language !== "python" ? text.lastIndexOf("}", home.end - 1) : (home?.end ?? text.length);
  const at = text.slice(0, closing).trimEnd().length;
  const gap = text[at - 1] === "{" ? lineEnd : lineEnd.repeat(model.language === "python" && !home ? 3 : 2);
  return insertion(at, (at > 0 ? gap : "") + lines + (text.slice(at, closing + 1).includes("\n") ? "" : lineEnd));
}

function blockSplice(
  current: Version,
  old: Version,
  home: Block | undefined,
  unit: Block,
  code: string,
): Splice | null {
  const lineEnd = lineEndOf(current.text);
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

/** Puts a test of the old file back where it was, with any suites around it that have gone, and the imports that it needs. */
export function restoreTest(
  currentText: string,
  currentModel: TestFile,
  oldText: string,
  oldModel: TestFile,
  test: CodeTest,
): Restoration {
  const [current, old] = [
    { text: currentText, model: currentModel },
    { text: oldText, model: oldModel },
  ];
  if (currentModel.tests.some((other) => pathKey(other) === pathKey(test)))
    return refuse("Its file already has a test of that name.");
  if (test.obstacle) return refuse(`It cannot be put back by itself. ${test.obstacle}`);

  // A Go test is still its subtests' suite when it has none left.
  const counterpart = (suite: Block): Block | undefined =>
    [
      ...currentModel.suites,
      ...(oldModel.tests.some(({ start }) => start === suite.start) ? currentModel.tests : []),
    ].find((other) => pathKey(other) === pathKey(suite));
  const around = oldModel.suites.filter((suite) => isInside(suite, test));
  const surviving = around.findLastIndex(counterpart);
  const home = around[surviving] && counterpart(around[surviving]);
  const unit = around[surviving + 1] ?? test;
  const others = blocksOf(oldModel).filter(
    (block) => isInside(unit, block) && !contains(block, test) && !contains(test, block),
  );
  const isEntangled =
    others.some((block) => block.obstacle && !others.some((outer) => isInside(outer, block))) ||
    oldModel.declarations.some(
      (name) =>
        name.mustBeUsed &&
        contains(unit, name) &&
        !others.some((block) => contains(block, name)) &&
        losesAllUses(name, others),
    );
  if (isEntangled) return refuse(`“${unit.title}” is gone too, and cannot be put back without its other tests.`);

  const isNeeded = (binding: Binding): boolean =>
    !contains(unit, binding) &&
    binding.uses.some((use) => covers(unit, use) && !others.some((block) => covers(block, use)));
  const imported = new Map(
    currentModel.imports.flatMap(({ source, names }) => names.map(({ name }) => [name, source])),
  );
  const declared = new Set(currentModel.declarations.map(({ name }) => name));
  const isVisible = (name: Binding): boolean =>
    oldModel.suites.every((suite) => !contains(suite, name) || contains(suite, unit)) && name.name !== test.title;
  const lost = oldModel.declarations.find(
    (name) => isNeeded(name) && isVisible(name) && !declared.has(name.name) && !imported.has(name.name),
  );
  if (lost) return refuse(`It uses ${lost.name}, which is no longer in its file.`);
  const wasDeclared = new Set(oldModel.declarations.map(({ name }) => name));
  const missing = oldModel.imports.flatMap(({ names }) =>
    names.filter((name) => isNeeded(name) && !imported.has(name.name)),
  );
  const taken = missing.find(({ name }) => declared.has(name) && !wasDeclared.has(name));
  if (taken) return refuse(`It imports ${taken.name}, which now names something else in its file.`);

  const outside = [
    { start: 0, end: unit.start },
    { start: unit.end, end: oldText.length },
  ];
  const code = spliced(oldText, [...outside, ...statementCuts(oldText, others)]).trimEnd();
  const splice = blockSplice(current, old, home, unit, code);
  if (!splice) return refuse("Its class is now indented otherwise, and shifting it would change a string in it.");
  return { ok: true, text: spliced(currentText, [...importSplices(current, old, new Set(missing)), splice]) };
}
