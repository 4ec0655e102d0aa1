import { folderPrefixOf } from "@/lib/formats/file-paths";
import type { Routine } from "@/lib/formats/test-code/anatomy/model";
import { type CodeSuite, contains, isInside, type Language } from "@/lib/formats/test-code/model";
import { plural } from "@/lib/formats/text";
import { groupBy } from "../../../collections";
import type { Change, Version } from "../change";
import type { Sighting } from "../finding";
import { isOff } from "./marked";
import { lineOf } from "./sighting";
import { misnamed } from "./vanished";

/** The file names that runners look for by default. */
const FOUND: Record<Language, RegExp> = {
  javascript: /(?:^|[/._-])(?:tests?|spec|cy|e2e)(?:-d)?\.\w+$|(?:^|\/)(?:__tests__\/|test[-_][^/]*$)/,
  python: /(?:^|\/)(?:test_[^/]*|tests?|[^/]*_test)\.py$/,
  go: /^(?!(?:.*\/)?[_.])/,
  java: /(?:^|\/)Test[^/]*$|(?:Tests?|TestCase|IT|ITCase)\.java$/,
};

function isFileLost(before: Version, after: Version, change: Change): boolean {
  const { path, model } = after.file;
  const found = FOUND[model.language];
  if (!found.test(before.file.path) || found.test(path) || after.anatomy.test.isShared) return false;
  if (change.after.some(({ uses }) => uses.includes(path))) return false;
  // Gradle finds a class by what it holds, and Maven by its name.
  if (model.language === "java")
    return !change.paths.some((each) => /(?:^|\/)build\.gradle/.test(each)) && !isBase(after, change);
  // Where the neighbours have such names too, the runner is set to find them.
  const ending = path.slice(path.lastIndexOf("."));
  const neighbours = change.paths.filter(
    (each) =>
      each !== path &&
      folderPrefixOf(each) === folderPrefixOf(path) &&
      each.endsWith(ending) &&
      !/(?:__init__|conftest)\.py$/.test(each),
  );
  return (
    model.language !== "javascript" || neighbours.filter((each) => !found.test(each)).length <= neighbours.length / 2
  );
}

const classesOf = ({ file, anatomy }: Version): CodeSuite[] =>
  file.model.suites.filter((suite) => contains(suite, anatomy.test));

function isBase(version: Version, { after }: Change): boolean {
  const names = classesOf(version).map(({ title }) => title);
  return after.some(({ model }) => model.suites.some(({ inherits }) => inherits.some((base) => names.includes(base))));
}

/** Why the runner passes over the class that holds a test. */
function classFaultOf(version: Version): { suite: CodeSuite; cause: string } | undefined {
  const { text, model, routines } = version.file;
  const causeOf = (suite: CodeSuite, depth: number): string | null => {
    const head = text.slice(suite.start, text.indexOf(`class ${suite.title}`, suite.start));
    if (model.language === "java") {
      if (/\babstract\s+(?:\w+\s+)*$/.test(head)) return "is abstract";
      const needsNested = depth > 0 && text.includes("org.junit.jupiter") && !/\bstatic\s+(?:\w+\s+)*$/.test(head);
      return needsNested && !/^[ \t]*@(?:[\w.]+\.)?Nested\b/m.test(head) ? "has no `@Nested`" : null;
    }
    if (model.language !== "python" || suite.inherits.some((base) => base !== "object")) return null;
    if (!suite.title.startsWith("Test")) return "has a name that does not start with `Test`";
    const inner = [...model.tests, ...model.suites].filter((block) => isInside(suite, block));
    const isOwn = ({ site }: Routine): boolean =>
      contains(suite, site) && !inner.some((block) => contains(block, site));
    return routines.some((routine) => routine.name === "__init__" && isOwn(routine)) ? "has an `__init__`" : null;
  };
  return classesOf(version).flatMap((suite, depth) => {
    const cause = causeOf(suite, depth);
    return cause ? { suite, cause } : [];
  })[0];
}

/** Tests that read as before, in a file or a class that the runner no longer finds. */
export function findUncollected(change: Change): Sighting[] {
  const kept = change.pairs.flatMap(({ before, after }) => (before && after ? { before, after } : []));
  const inLostFiles = kept.filter(({ before, after }) => isFileLost(before, after, change) && !isOff(before));
  const inLostClasses = kept.flatMap((pair) => {
    const fault = classFaultOf(pair.after);
    return fault && !classFaultOf(pair.before) && !isBase(pair.after, change) && !isOff(pair.before)
      ? { ...pair, ...fault }
      : [];
  });
  return [
    ...[...groupBy(inLostFiles, ({ after }) => after.file.path)].map(([path, group]) =>
      misnamed(
        group.map(({ before }) => before),
        path,
      ),
    ),
    ...[...groupBy(inLostClasses, ({ suite }) => suite).values()].map((group): Sighting => {
      const [{ before, after, suite, cause }] = group as [(typeof group)[number]];
      return {
        ...{ file: after.file.path, line: suite.line, test: suite.title, suite: suite.suite },
        message: `The class ${cause}, so the runner no longer finds its ${plural(group.length, "test")}.`,
        before: lineOf(before.file, (classesOf(before).at(-1) ?? before.anatomy.test).line),
        after: lineOf(after.file, suite.line),
        verdict: "FAIL",
      };
    }),
  ];
}
