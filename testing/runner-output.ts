import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { onTestFinished } from "vitest";
import { createResolver } from "@/lib/engines/identity/resolver";
import { readReport } from "@/lib/formats/reports/read";
import type { TestReport } from "@/lib/formats/reports/report";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { writeFiles } from "./git-repository";
import { pathOf, sourcesOf } from "./test-code";

/** A folder that lasts as long as the test. */
export function projectOf(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "winnow-project-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/** For each result in a runner's output, the test that it resolves to. Sorted. */
export async function resolveOutput(files: Record<string, string>, output: string): Promise<string[]> {
  const resolve = createResolver(
    await sourcesOf(Object.fromEntries(Object.entries(files).filter(([path]) => testLanguageOf(path)))),
  );
  const { results } = (await readReport(Readable.from([Buffer.from(output)]))) as TestReport;
  return results
    .map((name) => {
      const [match, another] = resolve(name);
      return match && !another ? `${match.source.path} > ${pathOf(match.test)}` : `unmatched: ${name.title}`;
    })
    .sort();
}
