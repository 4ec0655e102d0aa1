import type { Language } from "./model";

export type Grammar = Language | "typescript" | "tsx";

const NOT_OURS = /(?:^|\/)(?:node_modules|vendor|site-packages|testdata|__fixtures__|__snapshots__|__mocks__)\//;
const SCRIPT = /(?<!\.d|\.min)\.[cm]?[jt]sx?$/;
const TEST_FOLDER = /(?:^|\/)(?:__tests__|tests?|specs?|e2e)\//;

const IS_TEST: Record<Language, (path: string) => boolean> = {
  javascript: (path) =>
    SCRIPT.test(path) &&
    (TEST_FOLDER.test(path) || /(?:^|[/._-])(?:tests?|spec|cy|e2e)\.\w+$|(?:^|\/)test[-_][^/]*$/.test(path)),
  python: (path) =>
    /(?:^|\/)test[^/]*\.py$|_tests?\.py$/.test(path) || (path.endsWith(".py") && TEST_FOLDER.test(path)),
  go: (path) => path.endsWith("_test.go"),
  java: (path) =>
    path.endsWith(".java") &&
    (TEST_FOLDER.test(path) ||
      /(?:^|\/)src\/(?:\w+Test|it)\/|(?:^|\/)Test[^/]*$|(?:Tests?|TestCase|IT)\.java$/.test(path)),
};

/** The language of a file that may hold tests, going by the runners' conventions for names. Null for any other. */
export function testLanguageOf(path: string): Language | null {
  if (NOT_OURS.test(path)) return null;
  return (Object.keys(IS_TEST) as Language[]).find((language) => IS_TEST[language](path)) ?? null;
}

/** To be tried in turn. A JavaScript file with Flow's annotations mostly reads as TypeScript. */
export function grammarsOf(path: string, language: Language): Grammar[] {
  if (language !== "javascript") return [language];
  if (path.endsWith(".tsx")) return ["tsx"];
  return /\.[cm]?ts$/.test(path) ? ["typescript"] : ["javascript", "tsx"];
}
