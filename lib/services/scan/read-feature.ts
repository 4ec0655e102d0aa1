import { isAscii } from "node:buffer";
import type { FileContent, FileEntry } from "@/lib/adapters/files/source";
import type { CriteriaDocument, FeatureSnapshot } from "@/lib/engines/curation/snapshot";
import { type FeatureDocument, readFeatureDocument } from "@/lib/formats/criteria";
import { type EventLog, readEventLog } from "@/lib/formats/event-log";
import { SPECS_FOLDER } from "@/lib/formats/paths";
import { linesOfIds, type Plan, readPlan } from "@/lib/formats/plan";
import { type LineProblem, type Parsed, type Problem, unreadable } from "@/lib/formats/problem";
import { type RegistryTask, readRegistry } from "@/lib/formats/registry";
import { decodeText } from "@/lib/formats/text";

/** The files that one feature can have, each as it is once parsed. */
interface Contents {
  plan: Plan;
  spec: FeatureDocument;
  registry: { document: FeatureDocument; tasks: Parsed<RegistryTask[]> };
  log: EventLog;
}

export type Slot = keyof Contents;
export type ParsedFile<S extends Slot = Slot> = FileEntry & { parsed: Parsed<Contents[S]> };
export type FeatureFiles = { [S in Slot]?: ParsedFile<S> };

const MOST_MARKDOWN_BYTES = 8 * 1024 * 1024;
const MOST_LOG_PROBLEMS_SHOWN = 20;

/** ASCII needs only to be copied. Zero bytes can be UTF-16 without a byte order mark. */
const textOf = (content: Buffer): string =>
  content[0] && content[1] && isAscii(content) ? content.toString("latin1") : decodeText(content).text;

export function parseFile(slot: Slot, content: FileContent): ParsedFile["parsed"] {
  if ("obstacle" in content) return unreadable(1, `The file was not read: ${content.obstacle}.`);
  if (slot === "log") return { ok: true, value: readEventLog(textOf(content)) };
  if (content.length > MOST_MARKDOWN_BYTES)
    return unreadable(1, "The file was not read: it is over the limit of 8 MB.");
  if (slot === "plan") return readPlan(content);
  const text = textOf(content);
  const document = readFeatureDocument(text);
  return { ok: true, value: slot === "spec" ? document : { document, tasks: readRegistry(text) } };
}

const located = ({ path }: FileEntry, problems: LineProblem[]): Problem[] =>
  problems.map((problem) => ({ file: path, ...problem }));
const failuresOf = (file: ParsedFile | undefined): Problem[] =>
  file && !file.parsed.ok ? located(file, file.parsed.problems) : [];

function planOf(
  id: string,
  file: ParsedFile<"plan"> | undefined,
): { plan: FeatureSnapshot["plan"]; problems: Problem[] } {
  if (!file?.parsed.ok) return { plan: null, problems: failuresOf(file) };
  const content = file.parsed.value;
  if (content.feature === id) return { plan: { path: file.path, blob: file.blob, content }, problems: [] };
  const line = linesOfIds(content).get(content.feature) ?? 1;
  return {
    plan: null,
    problems: located(file, [
      { line, message: `The plan is for ${content.feature}, but its file is named for ${id}.` },
    ]),
  };
}

/** A log that could not be read at all protects its feature, just as one with a torn line does. */
function logOf(file: ParsedFile<"log"> | undefined): { log: FeatureSnapshot["log"]; problems: Problem[] } {
  if (!file) return { log: null, problems: [] };
  const content = file.parsed.ok ? file.parsed.value : { ...readEventLog(""), unreadable: file.parsed.problems };
  const all = [...content.unreadable, ...content.skipped];
  const [firstHidden] = all.slice(MOST_LOG_PROBLEMS_SHOWN);
  const more = firstHidden
    ? [
        {
          line: firstHidden.line,
          message: `${all.length - MOST_LOG_PROBLEMS_SHOWN} more lines cannot be read, from this one on.`,
        },
      ]
    : [];
  return {
    log: { path: file.path, blob: file.blob, content },
    problems: located(file, [...all.slice(0, MOST_LOG_PROBLEMS_SHOWN), ...more]),
  };
}

export function assembleFeature(id: string, digest: string, files: FeatureFiles): FeatureSnapshot {
  const { spec, registry } = files;
  const { plan, problems: planProblems } = planOf(id, files.plan);
  const { log, problems: logProblems } = logOf(files.log);
  const documents: CriteriaDocument[] = [];
  if (spec?.parsed.ok)
    documents.push({ repository: "specs", path: spec.path, blob: spec.blob, content: spec.parsed.value });
  if (registry?.parsed.ok) {
    documents.push({
      repository: "orchestration",
      path: registry.path,
      blob: registry.blob,
      content: registry.parsed.value.document,
    });
  }
  const tasks = registry?.parsed.ok ? registry.parsed.value.tasks : null;
  const registryProblems = registry && tasks?.ok === false ? located(registry, tasks.problems) : failuresOf(registry);

  return {
    id,
    digest,
    plan,
    documents,
    hasUnreadDocument: spec?.parsed.ok === false || registry?.parsed.ok === false,
    tasks: tasks?.ok ? tasks.value : [],
    registryProblem: registryProblems[0] ?? null,
    log,
    problems: [
      ...planProblems,
      ...(spec?.path === SPECS_FOLDER ? [] : failuresOf(spec)),
      ...registryProblems,
      ...logProblems,
    ],
  };
}
