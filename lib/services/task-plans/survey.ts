import { posix } from "node:path";
import { type CommitRef, commitSource, listWholeTree } from "@/lib/adapters/git/commit-source";
import { groupBy, unique } from "@/lib/engines/collections";
import { coveringPath, referencesIn } from "@/lib/engines/task-plans/gates/covered-by";
import { citationKey, citationsOf, type Survey, tddEntriesOf } from "@/lib/engines/task-plans/gates/survey";
import type { TaskPlan } from "@/lib/formats/task-plan/model";
import { readTestReference } from "@/lib/formats/task-plan/references";
import { decodeText } from "@/lib/formats/text";
import { checkCitation, linesOf, surveyCoveringFile } from "./survey-code";
import { type Document, type FindDocument, readDocuments } from "./survey-documents";

export type { Survey };

export interface SurveyOptions {
  /** The plan's link may start from its own folder. */
  planPath?: string;
  /** In place of the one that the spec leads to. */
  report?: Document;
  /** Adds other places to look for documents, such as uploads, to the commit. */
  finder?: (inCommit: FindDocument) => FindDocument;
}

/** Reads what the gates need of a commit. With no `spec`, it follows the plan's link. It may parse tests, so it is work for the engine thread. */
export async function surveyRepository(
  ref: CommitRef,
  plan: TaskPlan,
  spec: Document | null,
  { planPath = "", report, finder = (inCommit) => inCommit }: SurveyOptions = {},
): Promise<Survey> {
  const entries = new Map((await listWholeTree(ref)).map((entry) => [entry.path, entry]));
  const paths = [...entries.keys()];
  async function readTexts(wanted: string[]): Promise<Map<string, string>> {
    const [texts, found] = [new Map<string, string>(), unique(wanted).flatMap((path) => entries.get(path) ?? [])];
    if (found.length > 0)
      await commitSource(ref).read(found, ({ path }, content) => {
        if (!("obstacle" in content)) texts.set(path, decodeText(content).text);
      });
    return texts;
  }
  const find = finder(async (path) => {
    const text = (await readTexts([path])).get(path);
    return text === undefined ? null : { path, text };
  });
  const follow = async (link: string): Promise<Document | null> =>
    (await find(link)) ?? find(posix.join(posix.dirname(planPath), link));

  const documents = await readDocuments({ spec: spec ?? (plan.spec ? await follow(plan.spec) : null), report }, find);
  const citations = [citationsOf(plan), documents.spec?.citations ?? [], documents.report?.citations ?? []].flat();
  const references = tddEntriesOf(plan).flatMap(({ entry }) => referencesIn(entry.coveredBy).map(readTestReference));
  const covering = groupBy(references, (reference) => coveringPath(reference, paths) ?? "");
  const texts = await readTexts([...citations.map(({ path }) => path), ...covering.keys()]);

  const survey: Survey = { commit: ref.commit, paths, ...documents, quotations: {}, coveringFiles: [] };
  for (const [path, cited] of groupBy(citations, (citation) => citation.path)) {
    const lines = linesOf(texts.get(path) ?? "");
    for (const citation of texts.has(path) ? cited : [])
      survey.quotations[citationKey(citation)] ??= checkCitation(lines, citation);
  }
  for (const [path, cited] of covering) {
    const [text, names] = [texts.get(path), unique(cited.flatMap(({ name }) => name ?? []))];
    if (text !== undefined) survey.coveringFiles.push(await surveyCoveringFile(path, text, names));
  }
  return survey;
}
