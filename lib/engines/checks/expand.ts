import picomatch from "picomatch";
import { fileNameOf, folderOf } from "@/lib/formats/file-paths";
import { inside, manifestIn, type RepositoryFiles, recipesIn } from "./files";
import { type Step, stepsIn } from "./steps";

/** A step that only starts something that the repository has written down. */
export interface Call {
  /** Of the script or target. */
  name: string;
  /** What the step hands on to it. */
  rest: string[];
  /** Null if the repository has nothing of that name. */
  body: Step[] | null;
}

export const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const EVERY_PACKAGE = /^(?:-r|--recursive|-ws|--workspaces|workspaces|--filter|-F|--workspace|-w)(?:=|$)/;
const TAKES_A_VALUE = /^(?:-C|--prefix|--dir|--cwd|--directory|--filter|-F|--workspace|-f|--file)$/;
const WRAPPER = /^(?:nyc|c8|dotenv|xvfb-run|timeout)$/;
const OWN_COMMAND = /^(?:ci|i|install|add|exec|x|dlx|audit|pack|link)$/;
const MOST_STEPS = 2000;

const plain = (words: string[], folder: string): Step => ({ words, folder, variables: [], isPiped: false });

const operandsOf = (words: string[]): string[] =>
  words.filter((word, at) => at > 0 && !word.startsWith("-") && !TAKES_A_VALUE.test(words[at - 1] ?? ""));

function folderGiven({ words, folder }: Step): string {
  const at = words.findIndex((word) => /^(?:-C|--prefix|--dir|--cwd|--directory)$/.test(word));
  return at === -1 ? folder : inside(folder, words[at + 1] ?? "");
}

/** With those that the package manager runs before and after it. */
function scriptSteps(files: RepositoryFiles, folder: string, name: string): Step[] | null {
  const scripts = manifestIn(files, folder)?.scripts;
  if (!scripts?.has(name)) return null;
  return [`pre${name}`, name, `post${name}`].flatMap((one) => stepsIn(scripts.get(one) ?? "", folder));
}

function packageSteps(files: RepositoryFiles, top: string, name: string): Step[] | null {
  const folders = [...files.texts.keys()].filter((path) => fileNameOf(path) === "package.json").map(folderOf);
  const steps = folders.flatMap((folder) => (folder !== top && scriptSteps(files, folder, name)) || []);
  return steps.length > 0 ? steps : null;
}

function scriptCall(files: RepositoryFiles, step: Step): Call | null {
  const operands = operandsOf(step.words).filter((word) => !/^(?:workspaces|foreach)$/.test(word));
  const isRun = /^run(?:-script)?$/.test(operands[0] ?? "");
  const [given = "", ...rest] = operands.slice(Number(isRun));
  const name = given === "t" ? "test" : given;
  if (!isRun && (OWN_COMMAND.test(name) || (step.words[0] === "bun" && name === "test"))) return null;
  const folder = folderGiven(step);
  const isEverywhere =
    step.words.some((word) => EVERY_PACKAGE.test(word)) || !PACKAGE_MANAGER.test(step.words[0] ?? "");
  const body = isEverywhere ? packageSteps(files, folder, name) : scriptSteps(files, folder, name);
  // pnpm and Yarn start an installed program where no script has the name.
  return body || isRun || name === "test" ? { name, rest, body } : null;
}

function recipeCall(files: RepositoryFiles, step: Step, tool: "make" | "just"): Call {
  const folder = folderGiven(step);
  const recipes = recipesIn(files, folder, tool)?.recipes;
  const named = operandsOf(step.words).filter((word) => !word.includes("="));
  const first = [...(recipes?.keys() ?? [])].find((one) => !one.startsWith("."));
  const names = named.length > 0 ? named : [first ?? ""];
  const body = names.flatMap((name) => {
    const { needs = [], lines = [] } = recipes?.get(name) ?? {};
    const before = needs.filter((need) => recipes?.has(need)).map((need) => plain([tool, need], folder));
    return [...before, ...lines.flatMap((line) => stepsIn(line, folder))];
  });
  const isKnown = names.every((name) => recipes?.has(name));
  const rest = operandsOf(step.words).filter((word) => word !== named[0]);
  return { name: named[0] ?? "", rest, body: isKnown ? body : null };
}

function scriptsNamed(files: RepositoryFiles, { words, folder }: Step): Step[] {
  const names = [...(manifestIn(files, folder)?.scripts.keys() ?? [])];
  return operandsOf(words).flatMap((word) => {
    const pattern = word.replace(/^(?:npm|pnpm|yarn):/, "");
    const matching = pattern ? names.filter((name) => picomatch.isMatch(name, pattern)) : [];
    return matching.length > 0 ? matching.map((name) => plain(["npm", "run", name], folder)) : stepsIn(word, folder);
  });
}

export function callOf(files: RepositoryFiles, step: Step): Call | null {
  const { words, folder } = step;
  const [program = "", second = "", third = ""] = words;
  if (PACKAGE_MANAGER.test(program) || /^(?:turbo|lerna|nub)$/.test(program)) return scriptCall(files, step);
  if (program === "make" || program === "just") return recipeCall(files, step, program);
  if (/^(?:npm-run-all2?|run-[sp]|concurrently)$/.test(program))
    return { name: "", rest: [], body: scriptsNamed(files, step) };
  const wrapped = WRAPPER.test(program) ? words.findIndex((word) => PACKAGE_MANAGER.test(word)) : -1;
  if (wrapped > 0) return { name: "", rest: [], body: [plain(words.slice(wrapped), folder)] };
  const isShell = /^(?:(?:ba|z)?sh|source|\.)$/.test(program);
  if (isShell && /^-\w*c$/.test(second)) return { name: "", rest: [], body: stepsIn(third, folder) };
  const [file = "", ...rest] = isShell ? operandsOf(words) : words;
  const text = isShell || file.includes("/") ? files.texts.get(inside(folder, file)) : undefined;
  if (text === undefined || /^#!(?!.*sh\b)/.test(text)) return null;
  return { name: fileNameOf(file).replace(/\.sh$/, ""), rest, body: stepsIn(text, folder) };
}

export interface Expansion {
  /** Every step that it may come to, itself and the calls among them. */
  all: Step[];
  /** Those that call nothing more, in order. */
  leaves: Step[];
}

export function expand(files: RepositoryFiles, start: Step): Expansion {
  const expansion: Expansion = { all: [], leaves: [] };
  const seen = new Set<string>();
  const visit = (step: Step): void => {
    const key = JSON.stringify([step.folder, step.words]);
    if (seen.has(key) || seen.size > MOST_STEPS) return;
    seen.add(key);
    expansion.all.push(step);
    const body = callOf(files, step)?.body;
    if (!body) expansion.leaves.push(step);
    for (const inner of body ?? []) visit({ ...inner, variables: [...step.variables, ...inner.variables] });
  };
  visit(start);
  return expansion;
}
