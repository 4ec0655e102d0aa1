import type { ImportedCommit } from "@/lib/adapters/git/import";
import { SOURCES } from "./sources";
import { FIRST_DAY, MESSAGES, RADIO_LOCKS_DAY, SLIPS, SLOW_TESTS_DROPPED_DAY } from "./story";
import { type DemoSuite, type DemoTest, SUITES } from "./suites";

/** Oldest first. */
export const DAYS = Array.from({ length: FIRST_DAY + 1 }, (_, index) => FIRST_DAY - index);

export const hasCome = (event: number | undefined, day: number): boolean => event !== undefined && day <= event;

export const fileOn = ({ file, formerly }: DemoSuite, day: number): string =>
  formerly && !hasCome(formerly[0], day) ? formerly[1] : file;
export const titleOn = ({ title, formerly }: DemoTest, day: number): string =>
  formerly && !hasCome(formerly[0], day) ? formerly[1] : title;
export const testsOn = ({ tests }: DemoSuite, day: number): DemoTest[] =>
  tests.filter(({ since = FIRST_DAY, deleted }) => hasCome(since, day) && !hasCome(deleted, day));

const indented = (text: string): string => text.replace(/^(?=.)/gm, "  ");

function testText(test: DemoTest, day: number): string {
  const { body, skipped, needs } = test;
  const options = skipped && hasCome(skipped[0], day) ? `{ skip: ${JSON.stringify(skipped[1])} }, ` : "";
  const text = `it(${JSON.stringify(titleOn(test, day))}, ${options}${body.includes("await") ? "async " : ""}() => {\n${indented(body)}\n});`;
  return needs ? `if (process.env.${needs[1]}) {\n${indented(text)}\n}` : text;
}

function suiteText(suite: DemoSuite, day: number): string {
  const tests = testsOn(suite, day).map((test) => indented(testText(test, day)));
  const imports = `import assert from "node:assert/strict";\nimport { describe, it } from "node:test";\n${suite.imports}`;
  return `${imports}\n\ndescribe(${JSON.stringify(suite.name)}, () => {\n${tests.join("\n\n")}\n});\n`;
}

function filesOn(day: number): Record<string, string> {
  const sources = { ...SOURCES };
  const replace = ([file, right, wrong]: [string, string, string]): void => {
    sources[file] = sources[file]?.replace(right, wrong) ?? "";
  };
  if (!hasCome(RADIO_LOCKS_DAY, day)) replace(["src/locks.js", "Math.random() * 30", "0"]);
  for (const slip of SLIPS.filter((known) => known.day === day)) replace(slip.edit);
  const globs = hasCome(SLOW_TESTS_DROPPED_DAY, day) ? "test/*.test.js" : "test/*.test.js slow/*.test.js";
  const scripts = { test: `node --test ${globs}`, "test:nightly": "node --test nightly/*.test.js" };
  return {
    ...sources,
    ...Object.fromEntries(SUITES.map((suite) => [fileOn(suite, day), suiteText(suite, day)])),
    "package.json": `${JSON.stringify({ name: "larkspur-api", private: true, type: "module", scripts }, null, 2)}\n`,
    ".github/workflows/ci.yml": `on: [push]\njobs:\n  unit:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/checkout@v4\n      - run: node --test ${globs}\n`,
    CODEOWNERS: "* @larkspur/api\n",
    VERSION: `1.${FIRST_DAY - day}.0\n`,
  };
}

function messageOn(day: number): string {
  const [slip, mended] = [day, day + 1].map((when) => SLIPS.find((known) => known.day === when));
  return slip?.message ?? MESSAGES[day] ?? (mended ? `Revert "${mended.message}"` : `Release 1.${FIRST_DAY - day}`);
}

/** One for each of `DAYS`. */
export function codeCommits(): Pick<ImportedCommit, "message" | "files">[] {
  let before: Record<string, string> = {};
  return DAYS.map((day) => {
    const files = filesOn(day);
    const changed = Object.keys({ ...before, ...files }).filter((path) => files[path] !== before[path]);
    before = files;
    return { message: messageOn(day), files: Object.fromEntries(changed.map((path) => [path, files[path] ?? null])) };
  });
}
