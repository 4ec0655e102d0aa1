import type { Parsed } from "../problem";
import { lineAt } from "../text";
import { Field, readGuarded } from "./field";
import { isJson, jsonTree } from "./json-tree";
import type { OpenQuestion, PlanTask, TaskPlan, TddEntry } from "./model";
import { quickYamlTree } from "./quick-yaml";
import { readTask, readTddEntry } from "./read-task";
import { plainPath, requirementKey } from "./references";
import { Malformed, type Tree, yamlTree } from "./tree";

const MOST_TASKS = 2000;
const SPEC_KEYS = ["spec", "requirement_spec", "spec_path"];

function readTasks(list: Field): PlanTask[] {
  if (!list.isGiven) throw new Malformed(list.line, 'The plan has no "tasks".');
  if (list.isMap || list.isText) list.fail("must be a list");
  const items = list.items();
  if (items.length === 0) list.fail("is empty");
  if (items.length > MOST_TASKS) list.fail(`has more than ${MOST_TASKS.toLocaleString("en")} tasks`);
  const tasks = new Map<string, PlanTask>();
  for (const item of items) {
    const task = readTask(item);
    const first = tasks.get(task.id);
    if (first) item.get("id").fail(`is a duplicate: the task on line ${first.line} is also ${task.id}`);
    tasks.set(task.id, task);
  }
  return [...tasks.values()];
}

/** An entry that names no task is for the one with its requirement. */
function ownerOf(entry: TddEntry, tasks: PlanTask[]): PlanTask | undefined {
  if (entry.task || entry.disposition === "no-runner") return tasks.find(({ id }) => id === entry.task);
  const key = requirementKey(entry.requirement);
  const naming = tasks.filter(({ requirements }) => requirements?.some((id) => requirementKey(id) === key));
  return naming.find(({ declaredFiles }) => declaredFiles.includes(entry.file)) ?? naming[0];
}

function readQuestion(entry: Field): OpenQuestion {
  if (entry.isText)
    return { ...entry.place(), question: entry.text(), proposedDefault: "", isBlocking: false, answer: "" };
  entry.refuseMisspelt("blocking");
  const blocking = entry.get("blocking");
  if (!/^(?:true|yes|false|no|)$/i.test(blocking.text())) blocking.fail("must be true or false");
  return {
    ...entry.place(),
    question: entry.get("question").prose() || entry.fail("has no question"),
    proposedDefault: entry.get("proposed_default").prose(),
    isBlocking: /^[ty]/i.test(blocking.text()),
    answer: entry.get("answer").prose(),
  };
}

function readSpecLink(root: Field, run: Field): Pick<TaskPlan, "spec" | "specLink"> {
  const required = [run, root].flatMap((holder) => SPEC_KEYS.map((key) => holder.get(key)));
  const ofTasks = root
    .get("tasks")
    .items()
    .map((task) => task.get("spec_ref"));
  const optional = [run.get("intent_spec"), ...ofTasks];
  const link = [...required, ...optional].find((field) => field.isText && field.text());
  if (!link) return { spec: null };
  return {
    spec: plainPath(link.text().replace(/#[^/]*$/, "")),
    specLink: { line: link.line, isOptional: optional.includes(link) },
  };
}

function readPlan(root: Field): TaskPlan {
  if (root.isEmpty) throw new Malformed(1, "The plan is empty.");
  root.refuseMisspelt("tasks", "tdd_spec", "open_questions");
  const tasks = readTasks(root.get("tasks"));
  const looseTddSpec: TddEntry[] = [];
  for (const entry of root.get("tdd_spec").items().map(readTddEntry)) {
    const owner = ownerOf(entry, tasks);
    if (owner) owner.tddSpec = [...(owner.tddSpec ?? []), entry];
    else looseTddSpec.push(entry);
  }
  const run = root.get("run");
  const readDescoped = (entry: Field): TaskPlan["descoped"][number] =>
    entry.isText
      ? { requirement: entry.text(), reason: "" }
      : { requirement: entry.get("requirement", "id").text(), reason: entry.get("reason").prose() };
  return {
    id: run.get("id").text(),
    planHead: run.get("plan_head").text() || root.get("plan_head").text() || null,
    ...readSpecLink(root, run),
    tasks,
    looseTddSpec,
    openQuestions: root.get("open_questions").items().map(readQuestion),
    descoped: root.get("descoped").items().map(readDescoped),
  };
}

function treeOf(text: string): Tree {
  if (text.trimStart().startsWith("```"))
    throw new Malformed(
      lineAt(text, text.indexOf("`")),
      "The plan is inside a Markdown code fence. Remove the ``` lines.",
    );
  return isJson(text) ? jsonTree(text) : (quickYamlTree(text) ?? yamlTree(text));
}

/** Refuses only what has the wrong shape. A wrong value is for a gate to name, and keys that Winnow has no use for are ignored. */
export const readTaskPlan = (text: string): Parsed<TaskPlan> =>
  readGuarded(text, (plain) => readPlan(new Field(treeOf(plain))));
