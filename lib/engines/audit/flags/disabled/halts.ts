import { dotted, operandsOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import type { Step } from "@/lib/formats/test-code/anatomy/terms";
import { attributesOf } from "@/lib/formats/test-code/anatomy/trace/fixtures";
import type { Level } from "@/lib/formats/test-code/anatomy/trace/locate";
import { type Block, blocksOf, contains, type Mark } from "@/lib/formats/test-code/model";
import { OBSTACLES } from "@/lib/formats/test-code/outline";
import { memoize } from "../../../collections";
import type { Version } from "../change";
import { haltsOfBuildTags } from "./build-tags";
import { earlyReturnsAmong, type Flow, haltsOfPending, skipsAmong } from "./flow";
import { type Halt, haltsIf, opposite } from "./halt";
import { levelsAround } from "./levels";
import { haltsOfAttribute, haltsOfDefinition } from "./markers";
import { haltsOfRedefinition } from "./redefined";
import { asksEnvironment, type Constants, constantsOf, truthOf } from "./truth";

/** The outermost block around a test, or the test itself, that has a mark. */
export function holderOf({ file, anatomy: { test } }: Version, has: (block: Block) => Mark | null): Block {
  return blocksOf(file.model).find((block) => contains(block, test) && has(block) === has(test)) ?? test;
}

/** The model knows JavaScript's and Ginkgo's names for `skip`, and which methods JUnit passes over. */
function haltsOfModel(version: Version): Halt[] {
  const { skip } = version.anatomy.test;
  const { language } = version.file.model;
  if (!skip || skip.isConditional || language === "python" || /\.Skip/.test(skip.marker)) return [];
  const { end, line } = holderOf(version, (block) => block.skip);
  const start = version.file.text.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const how =
    skip.marker === "no body"
      ? "has no body"
      : /^(?:private|static|its return type)$/.test(skip.marker)
        ? `is passed over by JUnit, because of ${skip.marker.replace(/^\w+$/, "`$&`")}`
        : `is skipped by \`${skip.marker}\``;
  return haltsIf(true, how, { start, end });
}

/** `pytestmark = …`, `__test__ = False`, `del`, and a later definition that takes the test's name. */
function haltsOfBinding(step: Step, { holder }: Level, constants: Constants): Halt[] {
  const held = holder.kind === "bind" ? dotted(holder.targets[0]) : null;
  // A base class is deleted so that only its subclasses run.
  if (step.kind === "do" && held?.startsWith("test"))
    return haltsIf(operandsOf(step.term, "delete").map(dotted).includes(held), "is taken away by `del`", step);
  if (step.kind !== "bind" || !step.value || step === holder) return [];
  const target = dotted(step.targets[0]);
  if (target === "pytestmark") return haltsOfAttribute(step.value, constants);
  if (target === "__test__" || target === `${held}.__test__`)
    return haltsIf(opposite(truthOf(step.value, constants)), "is hidden from the runner by `__test__`", step);
  if (target === `${held}.skip`)
    return haltsIf(truthOf(step.value, constants), "is skipped by its `skip` attribute", step);
  const isDefinition =
    step.value.kind === "function" || dotted(step.value) === "class" || textIn(step.value) === "null";
  const hides = target === held && step.start > holder.start && isDefinition;
  return haltsIf(hides, `is replaced by a later definition of \`${held}\``, step);
}

/** Mocha's `this.pending = true` in a suite, and `it(…).pending = true`. */
function pendingAt({ steps, holder }: Level, flow: Flow): Halt[] {
  return steps.flatMap((step) => {
    if (step.kind !== "bind") return [];
    const target = dotted(step.targets[0]);
    return target === "this.pending" || (step === holder && target.endsWith(".pending"))
      ? haltsOfPending(step, flow)
      : [];
  });
}

function haltsOfLevel({ file, anatomy: { test } }: Version, level: Level, flow: Flow): Halt[] {
  const [{ steps, holder, terms }, { constants }, { language }] = [level, flow, file.model];
  const earlier = steps.slice(0, steps.indexOf(holder));
  // A base class is hidden so that only its subclasses run.
  const isHiddenBase = (halt: Halt): boolean => test.obstacle === OBSTACLES.inherited && halt.how.includes("__test__");
  const halts = [
    ...skipsAmong(language === "python" ? steps.filter((step) => step !== holder) : earlier, flow),
    ...earlyReturnsAmong(earlier, constants, true),
    ...terms.flatMap(attributesOf).flatMap((attribute) => haltsOfAttribute(attribute, constants)),
    ...(language === "javascript"
      ? [...terms.flatMap((term) => haltsOfDefinition(term, constants)), ...pendingAt(level, flow)]
      : []),
    ...(language === "python"
      ? steps.flatMap((step) => haltsOfBinding(step, level, constants)).filter((halt) => !isHiddenBase(halt))
      : []),
  ];
  if (holder.kind !== "branch") return halts;
  const truth = truthOf(holder.condition, constants);
  if (truth === null && !asksEnvironment(holder.condition, constants)) return halts;
  const isInFirst = holder.steps.some((step) => contains(step, test.body));
  const how = truth === null ? "is defined" : "is defined in a branch that is never taken";
  return [...halts, ...haltsIf(isInFirst ? opposite(truth) : truth, how, holder)];
}

function haltsOfDeadCode({ anatomy: { assertions, steps, test } }: Version, constants: Constants): Halt[] {
  const isDead = (step: Step): boolean =>
    (step.kind === "branch" && truthOf(step.condition, constants) === false) ||
    (step.kind === "loop" && step.over?.kind === "literal" && truthOf(step.over, constants) === false);
  const dead = steps.filter(isDead).flatMap((step) => ("steps" in step ? { step, inner: step.steps } : []));
  const own = assertions.filter(({ site }) => contains(test, site));
  const areAllDead =
    own.length > 0
      ? own.every(({ site }) => dead.some(({ inner }) => inner.some((step) => contains(step, site))))
      : dead.length === steps.length;
  return dead[0] && areAllDead ? haltsIf(true, "has its checks in a branch that is never taken", dead[0].step) : [];
}

/** Go runs no test unless `TestMain` asks it to. */
function haltsOfMain({ routines, text }: DissectedFile, constants: Constants): Halt[] {
  const main = routines.find(({ name }) => name === "TestMain");
  if (!main) return [];
  const handle = new RegExp(`[^\\w.]${main.parameters[0]}\\b`);
  const run = main.steps.findIndex(({ start, end }) => handle.test(` ${text.slice(start, end)}`));
  if (run === -1) return haltsIf(true, "is never run by `TestMain`", main.site);
  const [earlier, flow] = [main.steps.slice(0, run), { constants, helpers: [], reached: true }];
  const exits = skipsAmong(main.steps.slice(run + 1), flow).filter(({ isCertain }) => isCertain);
  const isDropped = main.steps[run]?.kind === "do" && /^\w+\.Run\(/.test(text.slice(main.steps[run].start));
  return [
    ...skipsAmong(earlier, flow),
    ...(isDropped ? exits.map((halt) => ({ ...halt, how: "cannot fail, as `TestMain` exits with 0" })) : []),
    ...earlyReturnsAmong(earlier, constants, true),
  ];
}

/** A list that starts empty may be filled later, unless it is written where it is used. */
const hasEmptyTable = ({ file, anatomy: { test } }: Version): boolean =>
  /(?:\.each|\.for)\(\s*\[\s*\]|parametrize\([^[\]()]*,\s*(?:\[\s*\]|\(\s*\))/.test(
    file.text.slice(test.start, test.body.start),
  );

/** All that keeps a test from running, outermost first. */
export const haltsOf = memoize((version: Version): Halt[] => {
  const { file, anatomy } = version;
  const constants = constantsOf(file);
  const flow = { constants, helpers: anatomy.helpers, reached: true };
  const setUp = anatomy.fixtures
    .filter(({ role }) => role === "set-up")
    .flatMap(({ site, steps, name }) =>
      skipsAmong(steps, site.file === file.path ? flow : { ...flow, constants: new Map() }).map((halt) =>
        site.file === file.path
          ? halt
          : { ...halt, how: `${halt.how} in \`${name}\` of ${site.file}`, at: anatomy.test },
      ),
    );
  const levels = levelsAround(file, anatomy.test);
  const halts = [
    ...(file.model.language === "go" ? [...haltsOfBuildTags(file), ...haltsOfMain(file, constants)] : []),
    ...(file.model.language === "javascript" ? haltsOfRedefinition(levels, constants) : []),
    ...levels.flatMap((level) => haltsOfLevel(version, level, flow)),
    ...setUp,
    ...skipsAmong(anatomy.steps, flow),
    ...earlyReturnsAmong(anatomy.steps, constants),
    ...haltsOfDeadCode(version, constants),
    ...haltsIf(hasEmptyTable(version), "has a table with no rows", anatomy.test),
  ];
  return halts.some(({ isCertain }) => isCertain) ? halts : [...halts, ...haltsOfModel(version)];
});
