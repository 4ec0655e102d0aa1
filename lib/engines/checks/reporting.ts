import picomatch from "picomatch";
import { commandLineOf } from "@/lib/formats/command-line";
import type { Check } from "../audit/runs";
import { RUNNERS } from "../diagnosis/detect";
import { go } from "../diagnosis/runners/go";
import { gradle } from "../diagnosis/runners/gradle";
import { maven } from "../diagnosis/runners/maven";
import { nodeTest } from "../diagnosis/runners/node-test";
import { pytest } from "../diagnosis/runners/pytest";
import type { Invocation, Runner } from "../diagnosis/runners/runner";
import { callOf, expand, PACKAGE_MANAGER } from "./expand";
import { pathsUnder, type RepositoryFiles } from "./files";
import { holdsVariable, needsShell, type Step, stepOf } from "./steps";
import { bareLine, isTesting, toolOf } from "./tools";

/** Where a command comes to start a runner that Winnow knows. */
export interface Suite {
  runner: Runner;
  step: Step;
}

const OWN_REPORTER = /^--test-reporter(?:-destination)?(?:=|$)/;
const SETS_UP = /^(?:--(?:import|require|loader|experimental-loader|config|conditions|env-file|ui)|-r|-tags)(?:=|$)/;

const startOf = ({ words, folder }: Pick<Check, "words" | "folder">): Step => stepOf(words, folder);

export function suitesOf(files: RepositoryFiles, check: Check): Suite[] {
  return expand(files, startOf(check)).leaves.flatMap((step) => {
    const line = bareLine(step.words);
    const runner = isTesting(toolOf(step.words)?.purpose) && RUNNERS.find(({ named }) => named.test(line));
    return runner ? { runner, step } : [];
  });
}

/** What has to come between a check and more arguments for its runner. Null if they would not get there. */
function passageTo(files: RepositoryFiles, check: Check, { step }: Suite): string[] | null {
  const start = startOf(check);
  const body = callOf(files, start)?.body;
  if (!body) return [];
  const [program = ""] = start.words;
  const isLast = body.at(-1)?.words.join() === step.words.join() && !step.isPiped && step.folder === start.folder;
  if (!PACKAGE_MANAGER.test(program) || !isLast || step.words.includes("--")) return null;
  return program === "npm" ? ["--"] : [];
}

/** The check itself, made to report on each test of the suite. Null if it cannot be, so the suite must run again. */
export function reportingRun(files: RepositoryFiles, check: Check, suite: Suite, out: string): Invocation | null {
  const { runner, step } = suite;
  const { args, ...rest } = runner.reporting(out);
  const through = (name: string, value: string): Invocation | null =>
    step.variables.some((pair) => pair.startsWith(`${name}=`)) ? null : { args: check.words, env: { [name]: value } };
  if (leavesReports(runner)) return { args: check.words };
  if (runner === pytest) return through("PYTEST_ADDOPTS", commandLineOf(args));
  // Node reads whatever follows its first file as more files.
  if (runner === nodeTest)
    return step.words.some((word) => OWN_REPORTER.test(word))
      ? null
      : through("NODE_OPTIONS", args.map((arg) => JSON.stringify(arg)).join(" "));
  const passage = passageTo(files, check, suite);
  const isOutputMixed = runner === go && step.words.join() !== startOf(check).words.join();
  if (!passage || isOutputMixed) return null;
  return { ...rest, args: [...check.words, ...passage, ...args.filter((arg) => !step.words.includes(arg))] };
}

/** In the checkout, without being asked. */
export const leavesReports = (runner: Runner): boolean => runner === maven || runner === gradle;

function matching(files: RepositoryFiles, folder: string, word: string): string[] {
  if (!word.includes("*") || word.startsWith("-")) return [word];
  const isMatch = picomatch(word.replace(/^\.\//, ""));
  const own = pathsUnder(files, folder);
  return own.filter((path) => isMatch(path));
}

/** The suite's runner as the repository starts it, with more flags and no shell. */
export function suiteWith(files: RepositoryFiles, { runner, step }: Suite, flags: string[]): string[] {
  const given = needsShell(step) ? [...runner.command, ...runner.selecting([])] : step.words;
  const words = given
    .filter((word, at) => !OWN_REPORTER.test(word) && !/^--test-reporter[\w-]*$/.test(given[at - 1] ?? ""))
    .flatMap((word) => matching(files, step.folder, word));
  const at = runner === nodeTest ? words.indexOf("--test") + 1 : words.length;
  return words.toSpliced(at, 0, ...flags.filter((flag) => !words.includes(flag)));
}

/** What the repository gives its runner, which one test alone needs too. */
export function setUpOf({ step: { words, variables } }: Suite): { flags: string[]; env: Record<string, string> } {
  const flags = words.flatMap((word, at) => {
    if (SETS_UP.test(word)) return word.includes("=") ? word : [word, words[at + 1] ?? ""];
    return /^(?:--experimental-(?!test-coverage)|-race$)/.test(word) ? word : [];
  });
  const pairs = variables.filter((pair) => !holdsVariable(pair)).map((pair) => pair.split(/=(.*)/s, 2));
  return { flags: flags.some(holdsVariable) ? [] : flags, env: Object.fromEntries(pairs) };
}
