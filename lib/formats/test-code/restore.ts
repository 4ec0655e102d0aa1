import { lineEndOf } from "../text";
import { importSplices } from "./edit/imports";
import { blockSplice } from "./edit/placement";
import { spliced, statementCuts } from "./edit/splice";
import {
  type Binding,
  type Block,
  blocksOf,
  type CodeTest,
  contains,
  covers,
  isInside,
  pathKey,
  type TestFile,
} from "./model";
import { losesAllUses } from "./remove";

export type Restoration = { ok: true; text: string } | { ok: false; reason: string };

const refuse = (reason: string): Restoration => ({ ok: false, reason });

/** Puts a test of the old file back where it was, with any suites around it that have gone, and the imports that it needs. */
export function restoreTest(
  currentText: string,
  currentModel: TestFile,
  oldText: string,
  oldModel: TestFile,
  test: CodeTest,
): Restoration {
  const [current, old] = [
    { text: currentText, model: currentModel, lineEnd: lineEndOf(currentText.includes("\n") ? currentText : oldText) },
    { text: oldText, model: oldModel, lineEnd: lineEndOf(oldText) },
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
  const imported = new Set(currentModel.imports.flatMap(({ names }) => names.map(({ name }) => name)));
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
