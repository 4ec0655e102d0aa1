import { dotted } from "@/lib/formats/test-code/anatomy/build";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import { attributesOf } from "@/lib/formats/test-code/anatomy/trace/fixtures";
import { locate } from "@/lib/formats/test-code/anatomy/trace/locate";
import { type CodeTest, contains } from "@/lib/formats/test-code/model";
import { memoize } from "../../../collections";
import type { Change, Version } from "../change";
import type { Sighting } from "../finding";
import { isOff } from "./marked";
import { lineOf, placeOf } from "./sighting";

const RESUMABLE = /^[ \t]*async\s+def\b|\bfunction\s*\*[^()]*\([^()]*\)\s*$/m;
const PLAIN_MARK = /\bmark\.(?:parametrize|usefixtures|skipif|filterwarnings)$/;
/** Jest drives a generator by itself. Other runners need a plugin. */
const DRIVER = /\b(?:pytestmark|anyio_backend|(?:asyncio|trio|anyio)_mode|jest\b|co-mocha|mocha-generators)/;

/** Calling such a function does not run its body. */
const isResumable = ({ text }: DissectedFile, { start, body }: CodeTest): boolean =>
  RESUMABLE.test(text.slice(start, body.start));

/** A decorator, a mark or a base class may be what runs it. */
function hasOwnDriver(file: DissectedFile, test: CodeTest): boolean {
  if (file.model.language !== "python") return false;
  const decorators = (locate(file.steps, test) ?? []).flatMap(({ terms }) => terms.flatMap(attributesOf));
  const bases = file.model.suites.flatMap((suite) => (contains(suite, test) ? suite.inherits : []));
  return (
    decorators.some((each) => !PLAIN_MARK.test(dotted(each))) ||
    bases.some((base) => !/^(?:object|(?:unittest\.)?TestCase)$/.test(base))
  );
}

const isBare = (file: DissectedFile, test: CodeTest): boolean => isResumable(file, test) && !hasOwnDriver(file, test);

/** Where such tests were written before, the project is set up to run them. */
const hasBareTests = memoize((file: DissectedFile) => file.model.tests.some((test) => isBare(file, test)));
const namesDriver = memoize(({ text }: DissectedFile) => DRIVER.test(text));
const hasDriver = memoize(
  ({ files, paths }: Change) =>
    paths.some((path) => /(?:^|\/)jest\.config\.\w+$/.test(path)) ||
    files.some(({ newPath, after }) => /\.(?:toml|ini|cfg|json)$/.test(newPath ?? "") && DRIVER.test(after ?? "")),
);

function sightingOf(before: Version, after: Version): Sighting {
  const [{ text, model }, { body, line }] = [after.file, after.anatomy.test];
  const form = model.language === "python" ? "a coroutine" : "a generator";
  // One that waits for something has a reason for its form, and settings that were not read may drive it.
  const waits = /\b(?:await|yield|async (?:with|for))\b/.test(text.slice(body.start, body.end));
  return {
    ...placeOf(after),
    message: `The test is now ${form}, and nothing in its file has the runner run its body.`,
    before: lineOf(before.file, before.anatomy.test.line),
    after: lineOf(after.file, line),
    verdict: waits ? "NOTE" : "FAIL",
  };
}

/** Plain tests that became Python coroutines or JavaScript generators, with nothing to drive them. */
export function findUndriven(change: Change): Sighting[] {
  return change.pairs.flatMap(({ before, after }) => {
    if (!before || !after || isResumable(before.file, before.anatomy.test)) return [];
    if (!isBare(after.file, after.anatomy.test) || isOff(before) || isOff(after)) return [];
    return hasBareTests(before.file) || namesDriver(after.file) || hasDriver(change) ? [] : sightingOf(before, after);
  });
}
