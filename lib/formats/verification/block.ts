// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a request names its port in this way
import { closest } from "fastest-levenshtein";
import { Field } from "../task-plan/field";
import { Malformed, yamlTree } from "../task-plan/tree";
import { readAnyYaml, wholeFile } from "../yaml";
import { type Application, CATEGORIES, type Category, type Priority, type Scenario } from "./model";
import { pathOnApplication, whyNotEvidence } from "./places";
import { required, stepOf, type Typed, wholeNumber } from "./steps";

export const READY_WITHIN_SECONDS = 30;
const MOST_STEPS = 100;
const PRIORITIES: Record<string, Priority> = { h: "H", high: "H", m: "M", medium: "M", l: "L", low: "L" };
const SCENARIO_KEYS = [
  ...["id", "name", "title", "description", "source", "category", "actor", "preconditions", "steps", "expected"],
  ...["expected_result", "why_needed", "whyNeeded", "why", "priority", "needs_judging", "evidence", "evidence_path"],
];
const BARE_VARIABLE = /(?<=: )(?!["'])(?:[^{}[\],:]|:(?!\s))*(?:\$\{\w+\}[^{}[\],$]*)+(?=[,}])/g;

export interface Placed<T> {
  value: T;
  line: number;
}

/** What one YAML block of a request holds. */
export interface Block {
  app: Placed<Application> | null;
  commands: Placed<{ command: string; evidencePath: string | null }>[];
  scenarios: Placed<Scenario>[];
}

function evidenceOf(owner: Field): string | null {
  const field = owner.get("evidence", "evidence_path");
  const reason = field.text() && whyNotEvidence(field.text());
  return reason ? field.fail(reason) : field.text() || null;
}

function applicationOf(app: Field): Application {
  app.refuseOthers("start", "ready", "ready_within_seconds", "timeout");
  const [start, ready, within] = [
    required(app.get("start")),
    app.get("ready"),
    app.get("ready_within_seconds", "timeout"),
  ];
  const origin = "http://127.0.0.1:${PORT}";
  const path =
    pathOnApplication(required(ready)) ??
    ready.fail(`must be on the application that the cycle starts, as in ${origin}/health. Winnow picks PORT`);
  return {
    start,
    ready: ready.text().startsWith("/") ? origin + path : ready.text().replace("$PORT", "${PORT}"),
    readyWithinSeconds: within.isGiven ? wholeNumber(within, 1, 3600) : READY_WITHIN_SECONDS,
  };
}

function categoryOf(field: Field): Category | null {
  const name = field
    .text()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
  if (/^(?:|none|(?:main|happy)(?:-path)?)$/.test(name)) return null;
  const category = CATEGORIES.find((each) => each.split("-")[0] === name.split("-")[0]);
  return category ?? field.fail(`is not a known category. The nearest is ${closest(name, CATEGORIES)}`);
}

function oneOf<T>(field: Field, choices: Record<string, T>, otherwise: T): T {
  const [, choice] = Object.entries(choices).find(([name]) => name === field.text().toLowerCase()) ?? [];
  return field.text() ? (choice ?? field.fail(`must be one of ${Object.keys(choices).join(", ")}`)) : otherwise;
}

function scenarioOf(scenario: Field, typed: Typed): Scenario {
  scenario.refuseOthers(...SCENARIO_KEYS);
  const id = required(scenario.get("id", "name"));
  if (id.length > 100 || /\p{Cc}/u.test(id))
    scenario.get("id", "name").fail("must be one line of at most 100 characters");
  const needsJudging = oneOf(scenario.get("needs_judging"), { true: true, false: false }, false);
  const fields = scenario.get("steps").items();
  if (fields.length === 0) scenario.fail("has no steps");
  if (fields.length > MOST_STEPS) scenario.fail(`has more than ${MOST_STEPS} steps`);
  const steps = fields.map((field) => {
    const step = stepOf(field, typed);
    // A Playwright spec carries its own expectations, and a command that only prepares must at least succeed.
    if (step.kind === "playwright" || needsJudging || Object.keys(step.expect).length > 0) return step;
    if (field !== fields.at(-1) && step.kind === "run") return { ...step, expect: { exit: 0 } };
    if (Object.keys(step.save).length > 0) return step;
    const example = step.kind === "http" ? "status: 200" : "exit: 0";
    return field.fail(`has nothing that a machine can check. Add, for example, expect: { ${example} }`);
  });
  const expected = scenario.get("expected", "expected_result");
  if (needsJudging && !expected.prose()) expected.fail("is needed for a reviewer to judge by");
  const sources = { "caller-provided": "caller-provided", "self-authored": "self-authored" } as const;
  return {
    id,
    source: oneOf<Scenario["source"]>(scenario.get("source"), sources, "caller-provided"),
    category: categoryOf(scenario.get("category")),
    actor: scenario.get("actor").prose(),
    preconditions: scenario.get("preconditions").prose(),
    steps,
    expected: expected.prose(),
    whyNeeded: scenario.get("why_needed", "whyNeeded", "why").prose(),
    priority: oneOf(scenario.get("priority"), PRIORITIES, "M"),
    needsJudging,
    evidencePath: evidenceOf(scenario),
  };
}

function commandOf(field: Field): Block["commands"][number]["value"] {
  if (!field.isMap) return { command: required(field), evidencePath: null };
  field.refuseOthers("run", "command", "evidence", "evidence_path");
  return { command: required(field.get("run", "command")), evidencePath: evidenceOf(field) };
}

/** Inside braces, YAML takes those of an unquoted `${name}` for its own. What is meant is plain. */
const withVariablesQuoted = (yaml: string): string =>
  yaml.replace(/^.{0,200}?[:-] +\{.{0,500}$/gm, (line) =>
    line.replace(BARE_VARIABLE, (text) => JSON.stringify(text.trim())),
  );

/** Throws `Malformed`, with lines counted so that the block's first is `firstLine`. */
export function readBlock(written: string, firstLine: number): Block {
  const asWritten = readAnyYaml(wholeFile(written));
  const yaml = asWritten.ok ? written : withVariablesQuoted(written);
  const top = new Field(yamlTree(yaml, firstLine));
  const data = yaml === written ? asWritten : readAnyYaml(wholeFile(yaml));
  if (!data.ok) throw new Malformed(firstLine, data.problems[0]?.message ?? "The YAML is broken.");
  const typed: Typed = ({ at }) => at.reduce((value: unknown, step) => Reflect.get(Object(value), step), data.value);
  const each = <T>(field: Field, read: (item: Field) => T): Placed<T>[] =>
    field.items().map((item) => ({ value: read(item), line: item.line }));
  const scenariosOf = (field: Field): Placed<Scenario>[] => each(field, (item) => scenarioOf(item, typed));

  if (Array.isArray(data.value)) return { app: null, commands: [], scenarios: scenariosOf(top) };
  top.refuseOthers("app", "commands", "scenarios");
  const app = top.get("app");
  return {
    app: app.isEmpty ? null : { value: applicationOf(app), line: app.line },
    commands: each(top.get("commands"), commandOf),
    scenarios: scenariosOf(top.get("scenarios")),
  };
}
