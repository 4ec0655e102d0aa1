import { fileNameOf } from "@/lib/formats/file-paths";
import { dotted } from "@/lib/formats/test-code/anatomy/build";
import { termKey } from "@/lib/formats/test-code/anatomy/keys";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import { type CodeSuite, isInside, type Span, type TestFile } from "@/lib/formats/test-code/model";
import { memoize, unique } from "../../../collections";
import { fingerprint } from "../../../fingerprint";
import { type Specimen, textOf } from "../rule";
import { textAround, tokensOf, wordsOf } from "./source";

/** What every suite is written with, and so says nothing about this one. */
const FRAME = /^(?:describe|context|suite|test|function|async|class|public|static|final|Nested|@|[(){}:;,.=>])$/;
const LABEL = /^(?:DisplayName|Override)$/;
const PLATFORM = /_(?:linux|darwin|windows|unix|\w+bsd|plan9|js|wasm|amd64|arm\w*|386|integration|e2e)(?=_)/g;
/** The name of its class or file picks its input, such as a locale or a resource. */
const KNOWS_ITS_PLACE =
  /\brequest\.(?:cls|instance|module|path|fspath)\b|\b(?:self\.__class__|cls\.__name__|type\(self\))|(?<!\.|\w)(?:this\.)?getClass\(\)|\b__filename\b/;

/** The parts of a path by which a runner's settings choose where, and whether, a file runs. */
function flavourOf(path: string): unknown[] {
  const name = fileNameOf(path);
  const marks = [/^test/.test(name), /(?:IT|Tests?|_test)?\..*/.exec(name)?.[0], name.match(PLATFORM)];
  return [path.slice(0, -name.length), ...marks];
}

function importLine({ text, model }: DissectedFile, name: string): string[] {
  return model.imports.flatMap(({ source, names, list, start, end }) =>
    names
      .filter((binding) => binding.name === name)
      .map((binding) => `${source} ${list ? text.slice(binding.start, binding.end) : text.slice(start, end)}`),
  );
}

/** Any class may be a suite. One that holds no test is code that tests use. */
const testBlocksOf = memoize(({ tests, suites }: TestFile): Span[] => [
  ...tests,
  ...suites.filter((suite) => tests.some((test) => isInside(suite, test))),
]);

/** All that a file holds besides its tests and the names that it imports. */
const frameOf = memoize((file: DissectedFile): string => {
  const { text, model, path } = file;
  const named = model.imports.filter(({ names }) => names.some(({ name }) => /^[^_.*]/.test(name)));
  const rest = textAround(text, { start: 0, end: text.length }, [...testBlocksOf(model), ...named]);
  const tokens = tokensOf(model.language, rest).filter((token) => !/^(?:import|[();])$/.test(token));
  return fingerprint(flavourOf(path), tokens, meaningsOf(file, rest));
});

/** Where each imported name in some code comes from. */
function meaningsOf(file: DissectedFile, code: string): string[] {
  return unique(wordsOf(file.model.language, code))
    .flatMap((name) => importLine(file, name))
    .sort();
}

const suiteFrames = memoize((file: DissectedFile): Map<CodeSuite, string> => {
  const { text, model } = file;
  const blocks = testBlocksOf(model);
  const frame = (suite: CodeSuite): string => {
    const inner = blocks.filter((block) => isInside(suite, block));
    const code = textAround(text, suite, inner);
    const tokens = tokensOf(model.language, code);
    const title = tokens.findIndex((token) => token === suite.title || token.slice(1, -1) === suite.title);
    const rest = tokens.filter((_, index) => index !== title);
    return rest.every((token) => FRAME.test(token)) ? "" : fingerprint(rest, meaningsOf(file, code));
  };
  return new Map(model.suites.map((suite) => [suite, frame(suite)]));
});

/** Subtests run as their parent reaches them, so what it does between two of them counts. */
function progressOf({ file: { text, model }, test }: Specimen, parent: Span): string[] {
  const before = { start: parent.start, end: test.start };
  const earlier = model.tests.filter((other) => isInside(before, other));
  return tokensOf(model.language, textAround(text, before, earlier));
}

/** Equal for two tests only if the same code runs around both, and their names mean the same. */
export function surroundingsOf(specimen: Specimen): string {
  const { file, test, attributes, rows, fixtures, helpers } = specimen;
  const suites = [...suiteFrames(file)].filter(([suite]) => isInside(suite, test));
  const [outermost] = suites[0] ?? [];
  // A testify suite is a type, whose methods are not written inside it.
  const goPlace = file.model.language === "go" && (outermost ? progressOf(specimen, outermost) : test.suite);
  const code = [textOf(specimen, test), ...[...helpers, ...fixtures].map(({ site }) => site.text)];
  return fingerprint(
    code.some((text) => KNOWS_ITS_PLACE.test(text)) && [file.path, test.suite],
    frameOf(file),
    suites.map(([, frame]) => frame).filter(Boolean),
    goPlace,
    attributes.filter((term) => !LABEL.test(dotted(term))).map(termKey),
    rows?.map((term) => termKey(term)),
    fixtures.map(({ site }) => tokensOf(file.model.language, site.text)),
  );
}

/** Whether another file imports the names in a test from the same places. */
export function importsAgree(specimen: Specimen, other: DissectedFile): boolean {
  const code = textOf(specimen, specimen.test);
  return specimen.file === other || meaningsOf(specimen.file, code).join() === meaningsOf(other, code).join();
}
