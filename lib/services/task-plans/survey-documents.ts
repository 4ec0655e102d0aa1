import { posix } from "node:path";
import type { Survey } from "@/lib/engines/task-plans/gates/survey";
import type { Problem } from "@/lib/formats/problem";
import { plainPath } from "@/lib/formats/task-plan/references";
import type { SpecDocument } from "@/lib/formats/task-plan/spec/model";
import { readSpec } from "@/lib/formats/task-plan/spec/read";

export interface Document {
  path: string;
  text: string;
}

/** Null where there is no such file. */
export type FindDocument = (path: string) => Promise<Document | null>;

const MOST_SOURCES = 26;

const beside = ({ path }: SpecDocument, name: string): string => posix.join(posix.dirname(path), name);

/** The one that the spec names, or else one with the usual name: `report.md`, or `x-report.md` for `x-spec.md`. */
function reportPaths(spec: SpecDocument): string[] {
  const named = spec.derivedFrom && plainPath(spec.derivedFrom);
  if (named) return [beside(spec, named), named];
  const twin = posix.basename(spec.path).replace(/(?:requirements?[-_])?spec(?=\.\w+$)/, "report");
  const usual = spec.isCombined ? ["combined-report.md"] : ["report.md", "analyst-report.md", "analysis-report.md"];
  return [twin, ...usual].map((name) => beside(spec, name));
}

/** A source is a path, or the name of an analysis whose folder is next to the combination's. */
const sourcePaths = (spec: SpecDocument, name: string): string[] => [
  beside(spec, name),
  name,
  ...[`../${name}/requirement-spec.md`, `${name}/requirement-spec.md`, `${name}.md`].map((path) => beside(spec, path)),
];

/** Reads a spec, and the report and source specs that go with it. */
export async function readDocuments(
  given: { spec: Document | null; report?: Document },
  find: FindDocument,
): Promise<Pick<Survey, "spec" | "report" | "sources" | "problems">> {
  const problems: Problem[] = [];
  function read(document: Document | null): SpecDocument | null {
    if (!document) return null;
    const parsed = readSpec(document.path, document.text);
    if (parsed.ok) return parsed.value;
    problems.push(...parsed.problems.map((problem) => ({ file: document.path, ...problem })));
    return null;
  }
  async function readFirst(paths: string[]): Promise<SpecDocument | null> {
    for (const path of new Set(paths)) {
      const document = path !== given.spec?.path && (await find(path));
      if (document) return read(document);
    }
    return null;
  }

  const spec = read(given.spec);
  if (!spec) return { spec, report: null, sources: [], problems };
  const report = given.report ? read(given.report) : await readFirst(reportPaths(spec));
  const sources: Survey["sources"] = [];
  for (const { text } of spec.isCombined ? spec.combination.sources.slice(0, MOST_SOURCES) : [])
    sources.push(await readFirst(sourcePaths(spec, plainPath(text))));
  // A file that merely has the usual name may be about something else.
  const isRelated = given.report || spec.derivedFrom || report?.requirements.length;
  return { spec, report: isRelated ? report : null, sources, problems };
}
