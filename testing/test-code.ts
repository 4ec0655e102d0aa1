import { parseTestFile } from "@/lib/adapters/test-parser";
import type { Source } from "@/lib/engines/identity/spellings";
import type { CodeTest, TestFile } from "@/lib/formats/test-code/model";

export async function modelOf(path: string, text: string): Promise<TestFile> {
  const parsed = await parseTestFile(path, text);
  if (!parsed.ok) throw new Error(`${path} does not parse at line ${parsed.problems[0]?.line}:\n${text}`);
  return parsed.value;
}

export const pathOf = ({ suite, title }: Pick<CodeTest, "suite" | "title">): string => [...suite, title].join(" > ");

export function testIn({ tests }: TestFile, title: string): CodeTest {
  const test = tests.find((other) => other.title === title);
  if (!test) throw new Error(`No test is titled ${title}.`);
  return test;
}

export function sourcesOf(files: Record<string, string>): Promise<Source[]> {
  return Promise.all(
    Object.entries(files).map(async ([path, text]) => {
      const model = await modelOf(path, text);
      return { path, model, namespace: model.namespace };
    }),
  );
}
