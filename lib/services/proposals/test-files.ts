import { type CommitRef, commitSource } from "@/lib/adapters/git/commit-source";
import { parseTestFile } from "@/lib/adapters/test-parser";
import { identityOfPlanTest, type WrittenTest } from "@/lib/engines/review/test-change";
import { featureOfPlanPath } from "@/lib/formats/paths";
import { readPlan } from "@/lib/formats/plan";
import type { LineProblem } from "@/lib/formats/problem";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import type { CodeTest, Span, TestFile } from "@/lib/formats/test-code/model";
import { type Removal, removeTests } from "@/lib/formats/test-code/remove";
import { type DecodedText, decodeText, encodeText } from "@/lib/formats/text";

export interface CodeFile extends DecodedText {
  model: TestFile;
}

export const mayHoldTests = (path: string): boolean => (featureOfPlanPath(path) ?? testLanguageOf(path)) !== null;

export const describeFault = (path: string, [first]: LineProblem[]): string =>
  `${path} cannot be read${first?.line ? ` at line ${first.line}` : ""}. ${first?.message.replace(/\.$/, "")}`;

/** The file, or why it cannot be edited. */
export async function readCodeFile(path: string, bytes: Buffer): Promise<CodeFile | string> {
  const source = decodeText(bytes);
  if (!encodeText(source).equals(bytes)) return `${path} is not valid UTF-8, so an edit would change other bytes too`;
  const parsed = await parseTestFile(path, source.text);
  return parsed.ok ? { ...source, model: parsed.value } : describeFault(path, parsed.problems);
}

/** A proposal is about whole tests, so every row of a table goes with its test. */
export const removeWholeTests = ({ text, model }: CodeFile, tests: CodeTest[]): Removal =>
  removeTests(
    text,
    model,
    tests.map((test) => ({ ...test, isRepeated: false })),
  );

export const writtenIn = (path: string, { tests }: TestFile): WrittenTest[] =>
  tests.map(({ suite, title, fingerprint }) => ({
    test: { origin: "code", file: path, suite, title },
    path,
    content: fingerprint,
  }));

/** The tests of a plan or a file of code, or why they cannot be told. */
export async function testsIn(path: string, bytes: Buffer): Promise<WrittenTest[] | string> {
  const feature = featureOfPlanPath(path);
  if (!feature) {
    const parsed = await parseTestFile(path, decodeText(bytes).text);
    return parsed.ok ? writtenIn(path, parsed.value) : describeFault(path, parsed.problems);
  }
  const plan = readPlan(bytes);
  if (!plan.ok) return describeFault(path, plan.problems);
  return plan.value.tests.map(({ test_id: testId, ...content }) => ({
    test: identityOfPlanTest({ feature, testId }),
    path,
    content: JSON.stringify(content),
  }));
}

/** The files that exist among the paths: each one's bytes, or why it cannot be read. */
export async function readTestFiles(ref: CommitRef, paths: string[]): Promise<Map<string, Buffer | string>> {
  const files = new Map<string, Buffer | string>();
  const source = commitSource(ref);
  await source.read(paths.length > 0 ? await source.list(paths) : [], ({ path }, content) => {
    files.set(path, "obstacle" in content ? `${path} cannot be read: ${content.obstacle}` : content);
  });
  return files;
}

/** The lines of a block of code, from the start of its first. */
export const sourceOf = (text: string, { start, end }: Span): string =>
  (/[ \t]*$/.exec(text.slice(text.lastIndexOf("\n", start) + 1, start))?.[0] ?? "") + text.slice(start, end);
