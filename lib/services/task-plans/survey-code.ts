import { parseCode } from "@/lib/adapters/test-parser";
import type { CoveringFile, SurveyedTest } from "@/lib/engines/task-plans/gates/survey";
import { checkQuotation, type QuotationCheck } from "@/lib/engines/task-plans/quotation";
import type { Citation } from "@/lib/formats/task-plan/citations";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { readPlainTestFile } from "@/lib/formats/test-code/read";
import { lineAt } from "@/lib/formats/text";

const NAMED_LIKE_TESTS =
  /(?:^|[/._-])(?:tests?|specs?|e2e|cy|t)(?:[/._-]|$)|(?:Tests?|Spec|IT)[./]|\.(?:feature|bats|robot)$/;
const PROSE = /\.(?:md|txt|rst)$/;
/** Some languages keep their tests beside the code. */
const HOLDS_TESTS =
  /#\[(?:\w+::)?test\b|@Test\b|import\.meta\.vitest|^[ \t]*(?:>>> |(?:it|test|describe)[( ]["'`]|def test_)/m;
const COMMENT = /^\s*(?:\/\/|\/\*|\*|#(?!\[)|--)/;

export const linesOf = (text: string): string[] => (text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : []);

/** Markdown makes its writer escape bars and quotation marks, and a quote of a range may be on any of its lines. */
export function checkCitation(lines: string[], { line, lastLine, quote }: Citation): QuotationCheck {
  const stretch = lines.slice(line - 1, lastLine).join(" ");
  const readings = [quote.replace(/\\(["'|])/g, "$1"), quote];
  const parts = (readings[0] ?? quote).split(/…|\s\.\.\.|\.\.\.$/).filter((part) => part.trim());
  const isInStretch = (text: string): boolean => line > 0 && checkQuotation([stretch], 1, text).holds;
  if (readings.some(isInStretch) || (parts.length > 0 && parts.every(isInStretch))) return { holds: true };
  return checkQuotation(lines, line, readings[0] ?? quote);
}

async function testsIn(path: string, text: string): Promise<SurveyedTest[] | null> {
  const parsed = await parseCode(path, text, testLanguageOf(path), readPlainTestFile);
  if (!parsed.ok || parsed.value.tests.length === 0) return null;
  return parsed.value.tests.map(({ suite, title, pattern, displayName, line, body, end, skip }) => ({
    suite,
    title,
    pattern,
    displayName,
    line,
    lastLine: lineAt(text, Math.max(body.end, end) - 1),
    isSkipped: skip !== null && !skip.isConditional,
  }));
}

/** As a whole name, on a line that is no comment. */
function isMentioned(lines: string[], name: string): boolean {
  const own = name.split(/::| [›>] /).at(-1) ?? name;
  const isIn = (line: string): boolean => {
    const at = line.indexOf(own);
    return at !== -1 && !/\w/.test(line.charAt(at - 1) + line.charAt(at + own.length)) && !COMMENT.test(line);
  };
  return own !== "" && lines.some(isIn);
}

/** A table may give its rows their whole titles, as with `it.each(rows)("%s")` or Go's `t.Run(row.name)`. */
function isRowOfTable(lines: string[], tests: SurveyedTest[], name: string): boolean {
  const tables = tests.filter(({ pattern, isSkipped }) => !isSkipped && pattern?.join("") === "");
  const titles = tables.flatMap(({ suite }) => {
    const start = [" > ", "/", " "].map((mark) => suite.join(mark) + mark).find((each) => name.startsWith(each));
    const title = name.slice(start?.length ?? 0);
    return [title, title.replaceAll("_", " ")];
  });
  const quoted = titles.flatMap((title) => [`"${title}"`, `'${title}'`]);
  return lines.some((line) => quoted.some((title) => line.includes(title)) && !COMMENT.test(line));
}

export async function surveyCoveringFile(path: string, text: string, names: string[]): Promise<CoveringFile> {
  const [lines, tests] = [linesOf(text), await testsIn(path, text)];
  return {
    path,
    lineCount: lines.length,
    looksLikeTests: tests !== null || (!PROSE.test(path) && (NAMED_LIKE_TESTS.test(path) || HOLDS_TESTS.test(text))),
    tests,
    mentioned: names.filter((name) => (tests ? isRowOfTable(lines, tests, name) : isMentioned(lines, name))),
  };
}
