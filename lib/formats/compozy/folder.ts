import { fileNameOf } from "../file-paths";
import type { Problem } from "../problem";
import { definitionsIn } from "./criteria";
import { type Document, firstHeading, readDocument, textOf } from "./document";
import { folderOfSlug, isBugFile, isTaskFile, isTestCaseFile, SPEC_FILES } from "./layout";
import { readGraph, readState } from "./overview";
import { readTask } from "./read-task";
import { backgroundOf } from "./spec-links";
import type { KnownBug, TaskFolder } from "./task";
import { readTestCase } from "./test-case";

function readBug(path: string, document: Document): KnownBug {
  const { id, title, severity, status, key } = document.fields;
  return {
    path,
    id: textOf(id) || fileNameOf(path).slice(0, -".md".length),
    title: textOf(title) || firstHeading(document),
    severity: textOf(severity)
      .toLowerCase()
      .replace(/^./, (first) => first.toUpperCase()),
    status: textOf(status).toLowerCase() || "pending",
    key: textOf(key) || null,
  };
}

/** `files` holds texts by their paths inside the slug's folder. */
export function readTaskFolder(slug: string, files: Map<string, string>): TaskFolder {
  const folder = folderOfSlug(slug);
  const at = (name: string): string => `${folder}/${name}`;
  const names = [...files.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const problems: Problem[] = [];
  const read = (name: string): Document => {
    const document = readDocument(files.get(name) ?? "");
    problems.push(...document.problems.map((problem) => ({ file: at(name), ...problem })));
    return document;
  };

  const state = readState(files.get("state.yaml") ?? "");
  if (!state.ok) problems.push(...state.problems.map((problem) => ({ file: at("state.yaml"), ...problem })));
  const specs = SPEC_FILES.filter((name) => files.has(name)).map((name) => ({
    path: at(name),
    entries: read(name).entries,
  }));
  const written = names.filter(isTaskFile).map((name) => ({ name, document: readDocument(files.get(name) ?? "") }));
  const around = {
    specs,
    background: backgroundOf(
      specs,
      written.map(({ document }) => document.entries),
    ),
    testCases: names.filter(isTestCaseFile).map((name) => readTestCase(at(name), read(name))),
    graph: readGraph(read("_tasks.md")),
    state: state.ok ? state.value : new Map<string, string>(),
  };
  const tasks = written.map(({ name, document }) => {
    const notes = files.get(`memory/${name}`);
    const memory = notes === undefined ? null : { path: at(`memory/${name}`), text: notes };
    return readTask(at(name), document, { ...around, memory });
  });
  return {
    ...{ slug, path: folder, tasks, testCases: around.testCases, problems },
    definitions: definitionsIn(read("_tests.md").entries, at("_tests.md")),
    bugs: names.filter(isBugFile).map((name) => readBug(at(name), read(name))),
  };
}
