import { fileNameOf } from "../file-paths";
import type { LineProblem } from "../problem";
import { criteriaIn } from "./criteria";
import { type Document, firstHeading, listOf, textOf } from "./document";
import { idsIn, pathsIn, taskName } from "./mentions";
import { type Entry, isUnder } from "./outline";
import { priorityOf } from "./priority";
import { followSpecLinks, type Spec } from "./spec-links";
import { statusOf } from "./status";
import type { Task, TestCase } from "./task";

/** What the rest of its folder says of a task. */
export interface Surroundings {
  specs: Spec[];
  background: Set<Entry>;
  testCases: TestCase[];
  graph: Map<string, string[]>;
  state: Map<string, string>;
  memory: Task["memory"];
}

const SUBTASKS = /^(?:sub ?tasks|sub ?tarefas)\b/;
const DELIVERABLES = /^(?:deliverables|entregaveis|entregas)\b/;
const OTHERS_FILES = /^(?:dependent files|arquivos dependentes|references?|external references)\b/;
const NO_STATUS = 'It has no status. Give it frontmatter with a line such as "status: pending".';

const itemsUnder = (entries: Entry[], heading: RegExp): Entry[] =>
  entries.filter((entry) => entry.kind === "item" && isUnder(entry, heading));

function problemsOf({ problems, entries }: Document, status: string): LineProblem[] {
  if (problems.length > 0) return problems;
  const hasNone = !entries.some(({ tag }) => tag === "requirements");
  const inline = hasNone && entries.find(({ text }) => /^<requirements>/i.test(text));
  if (inline) return [{ line: inline.line, message: "Put <requirements> on a line of its own." }];
  return status ? [] : [{ line: 1, message: NO_STATUS }];
}

export function readTask(path: string, document: Document, around: Surroundings): Task {
  const { fields, entries } = document;
  const name = fileNameOf(path).slice(0, -".md".length);
  const status = statusOf(document) || (around.state.get(taskName(name)) ?? "");
  const cited = entries.flatMap(({ text }) => idsIn(text));
  const testCases = around.testCases.filter(({ id, tasks }) => tasks.includes(taskName(name)) || cited.includes(id));
  const { sections, bullets } = followSpecLinks(entries, around.specs, around.background);
  const dependencies = listOf(fields.dependencies).map(taskName);
  return {
    ...{ path, name, status, specSections: sections, memory: around.memory },
    ...priorityOf(document, testCases),
    title:
      textOf(fields.title) || firstHeading(document).replace(/^(?:task|tarefa)[ _]?[\d.]+\s*[:–—-]\s*/i, "") || name,
    type: textOf(fields.type),
    complexity: textOf(fields.complexity).toLowerCase(),
    dependencies: dependencies.length > 0 ? dependencies : (around.graph.get(taskName(name)) ?? []),
    criteria: [...criteriaIn(entries, path), ...bullets],
    subtasks: itemsUnder(entries, SUBTASKS).flatMap(({ text, line, box }) =>
      box ? { text, line, isTicked: box === "ticked" } : [],
    ),
    deliverables: itemsUnder(entries, DELIVERABLES).map(({ text, line }) => ({ text, line, paths: pathsIn(text) })),
    files: [...new Set(entries.filter((entry) => !isUnder(entry, OTHERS_FILES)).flatMap(({ text }) => pathsIn(text)))],
    problems: problemsOf(document, status).map((problem) => ({ file: path, ...problem })),
  };
}
