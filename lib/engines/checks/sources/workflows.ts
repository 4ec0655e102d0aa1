import { fileNameOf } from "@/lib/formats/file-paths";
import { isRecord, readAnyYaml, wholeFile } from "@/lib/formats/yaml";
import type { Candidate } from "../appraise";
import { inside, type RepositoryFiles, WORKFLOW } from "../files";
import { type Step, stepsIn } from "../steps";

const HOLDS_COMMANDS = /^(?:run|script|command)$/;
const OTHER_WORK = /release|publish|deploy|docs?\b|pages|codeql|bench|nightly|fuzz|windows|native|android/i;
const MAIN_WORKFLOW = /^(?:ci|tests?|build|main|checks?)\b/i;

function stepsUnder(node: unknown, outer: string, key = ""): Step[] {
  if (typeof node === "string")
    return HOLDS_COMMANDS.test(key) ? stepsIn(node.replace(/\$\{\{.*?\}\}/g, "$$EXPRESSION"), outer) : [];
  if (Array.isArray(node)) return node.flatMap((item) => stepsUnder(item, outer, key));
  // A job with an environment deploys, and an action's inputs are not commands.
  if (!isRecord(node) || key === "with" || OTHER_WORK.test(key) || (node.environment && (node.steps || node.script)))
    return [];
  const defaults = isRecord(node.defaults) && isRecord(node.defaults.run) ? node.defaults.run : {};
  const given = node["working-directory"] ?? defaults["working-directory"];
  const folder = typeof given === "string" ? inside("", given) : outer;
  return Object.entries(node).flatMap(([name, value]) => stepsUnder(value, folder, name));
}

const checksChanges = (workflow: unknown): boolean =>
  !isRecord(workflow) ||
  !workflow.on ||
  /push|pull_request|merge_group|workflow_call/.test(JSON.stringify(workflow.on));

/** The commands of the workflows that run on a change. */
export function fromWorkflows({ texts }: RepositoryFiles): Candidate[] {
  const rank = (path: string): number => Number(!MAIN_WORKFLOW.test(fileNameOf(path)));
  const paths = [...texts.keys()].filter((path) => WORKFLOW.test(path) && !OTHER_WORK.test(fileNameOf(path)));
  return paths
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((path) => {
      const workflow = readAnyYaml(wholeFile(texts.get(path) ?? ""));
      const steps = workflow.ok && checksChanges(workflow.value) ? stepsUnder(workflow.value, "") : [];
      return steps.map((step) => ({ step, reason: `CI runs it, in ${path}.` }));
    });
}
