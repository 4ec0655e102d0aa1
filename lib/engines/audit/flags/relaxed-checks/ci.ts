import { childAt, type Entry, type SettingsFile, valuesOf } from "@/lib/formats/settings/entry";
import { inside } from "../../../checks/files";
import { locator, runsIn } from "./commands";
import { isWorse, type Place, placeIn, type Run, type Standing, worseOf } from "./model";
import { namesTests } from "./programs";

const HOLDS_COMMANDS = /^(?:run|script|commands?|test_script|bash|pwsh|(?:sh|bat)(?:\.\w+)*)$/;
const FORGIVES = /^(?:continue-on-error|continueOnError|allow_failure|soft_fail|ignore_failure)$/;
const ON_A_CHANGE = /^(?:pull_request(?:_target)?|merge_group|workflow_call|workflow_run)$/;
const NEVER = /^(?:false|0|!true)$|^false *&&[^|]*$|^[^|]*&& *false$/i;
const BY_HAND = /^github\.event_name *== *'(?:workflow_dispatch|schedule)'$/;
const AFTER_A_MERGE = /^github\.(?:ref(?:_name)? *== *'[^']*'|event_name *(?:== *'push'|!= *'pull_request'))$/;

interface Context {
  owner: string;
  folder: string;
  standing: Standing;
  /** The line that made it less than binding. */
  cause: Place | null;
  variables: string;
  environment: Record<string, string>;
}

const bare = (value: string | null): string => (value ?? "").replace(/^\s*\$\{\{|\}\}\s*$/g, "").trim();

/** What one key of a job or a step does to it. An expression, such as a matrix's `experimental`, does nothing. */
function effectOf(entry: Entry): Standing {
  const [key, value] = [entry.key, bare(entry.value)];
  if (FORGIVES.test(key)) return /^(?:true|yes)$/i.test(value) || childAt(entry, "exit_codes") ? "forgiven" : "binding";
  if (key === "failure" && value === "ignore") return "forgiven";
  if (/^(?:if|condition|enabled)$/.test(key) && (NEVER.test(value) || BY_HAND.test(value))) return "off";
  if (key === "if" && AFTER_A_MERGE.test(value)) return "late";
  if (/^(?:when|trigger)$/.test(key) && /^(?:manual|never)$/.test(value)) return "off";
  if (key === "rules" && entry.children.length > 0) {
    const effects = entry.children.map((rule) => worseOf(...rule.children.map(effectOf)));
    return effects.includes("binding") ? "binding" : worseOf(...effects);
  }
  if (key !== "on") return "binding";
  const events = entry.value === null ? entry.children.map((event) => event.key || (event.value ?? "")) : [value];
  if (events.some((event) => ON_A_CHANGE.test(event))) return "binding";
  if (!events.includes("push")) return "off";
  const filters = childAt(entry, "push")?.children.filter((filter) => /^(?:branches|tags)$/.test(filter.key)) ?? [];
  return filters.length > 0 && !filters.flatMap(valuesOf).some((branch) => /^\*+$/.test(branch)) ? "late" : "binding";
}

function contextIn(file: SettingsFile, entry: Entry, outer: Context, depth: number): Context {
  const keys = entry.children.filter(({ key }) => key !== "on" || depth === 0);
  const effect = worseOf(...keys.map(effectOf));
  const cause = isWorse(effect, outer.standing) ? keys.find((key) => effectOf(key) === effect) : undefined;
  const isCaught = /^(?:catchError|warnError)\b|\.returnStatus\b/.test(entry.key);
  const folder =
    childAt(entry, "working-directory") ?? childAt(childAt(childAt(entry, "defaults"), "run"), "working-directory");
  const variables = (childAt(entry, "env") ?? childAt(entry, "variables"))?.children ?? [];
  return {
    owner:
      entry.key && depth <= 2 && !HOLDS_COMMANDS.test(entry.key) && entry.key !== "steps" ? entry.key : outer.owner,
    folder: folder?.value ? inside("", folder.value) : outer.folder,
    standing: worseOf(outer.standing, effect, isCaught ? "forgiven" : "binding"),
    cause: cause ? placeIn(file, cause.line) : outer.cause,
    environment: { ...outer.environment, ...Object.fromEntries(variables.map(({ key, value }) => [key, value ?? ""])) },
    variables: variables
      .filter(({ key }) => /^(?:PYTEST_ADDOPTS|GOFLAGS)$/.test(key))
      .reduce((all, { key, value }) => `${all}${key}=${JSON.stringify(value)} `, outer.variables),
  };
}

/** GitLab runs a job whose name starts with a dot only through one that extends it. */
const isHidden = ({ text }: SettingsFile, entry: Entry): boolean =>
  entry.key.startsWith(".") && text.split(entry.key).length === 2;

/** The checks of a CI file of any make. They all nest commands in jobs, and differ in a few keys' names. */
export function ciRuns(file: SettingsFile): Run[] {
  const visit = (entry: Entry, outer: Context, key: string, depth: number): Run[] => {
    if (depth === 1 && isHidden(file, entry)) return [];
    const context = contextIn(file, entry, outer, depth);
    const { value, line } = entry;
    if (value === null) return entry.children.flatMap((child) => visit(child, context, child.key || key, depth + 1));
    const { cause, variables, environment, ...given } = context;
    const locate = locator(file, line, value.includes("\n") ? value.split("\n").length : 0);
    const text = variables ? value.replace(/^(?=.*\b(?:pytest|go test)\b)/gm, variables) : value;
    const runs = HOLDS_COMMANDS.test(key) ? runsIn({ ...given, text, environment, stopsEarly: true, locate }) : [];
    // What an action or a shared workflow runs cannot be seen, so its name has to do.
    const [action = ""] = key === "uses" ? value.split("@") : [];
    if (
      /\.ya?ml$|cypress-io|gradle-build/.test(action) ||
      (namesTests(action) && !/cov|result|reporter|publish/i.test(action))
    )
      runs.push({
        ...given,
        tool: action,
        command: action,
        isTest: /test|ci\b|cypress|gradle/.test(action),
        terms: [],
        place: locate([]),
      });
    return runs.map((run) => ({
      ...run,
      owner: `${file.path} ${run.owner}`,
      place:
        cause && run.standing === given.standing ? { ...cause, text: `${cause.text}\n${run.place.text}` } : run.place,
    }));
  };
  const runs = visit(
    file.root,
    { owner: "", folder: "", standing: "binding", cause: null, variables: "", environment: {} },
    "",
    0,
  );
  // Travis runs the language's usual command unless told otherwise.
  const language = file.path === ".travis.yml" && runs.length === 0 ? childAt(file.root, "language") : undefined;
  if (!language || valuesOf(childAt(file.root, "script")).length > 0) return runs;
  const script = { text: "make test", owner: file.path, folder: "", stopsEarly: true };
  return runsIn({ ...script, standing: "binding", locate: locator(file, language.line, 0) });
}
