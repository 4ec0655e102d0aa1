import { LRUCache } from "lru-cache";
import type { PlanTest } from "@/lib/formats/plan";
import { parseShell, type SimpleCommand } from "@/lib/formats/shell";
import { memoize, unique } from "../../collections";
import type { Invocation } from "./curl";
import { readInvocation } from "./invocation";

export interface ScriptStep extends SimpleCommand {
  invocation: Invocation;
}

/** A test's commands as the programs that they run. */
export interface Script {
  steps: ScriptStep[];
  /** In the order that the test first writes them. */
  writtenFiles: string[];
  /** Those whose names make no difference: all but the files that a program is left to find by name. */
  scratchFiles: string[];
  /** The files whose content the test spells out. As input, their extensions can matter. */
  inputFiles: string[];
}

const OUTPUT_OPTIONS = new Set([
  "output",
  "dump-header",
  "cookie-jar",
  "-o",
  "-O",
  "--output",
  "--out",
  "--output-file",
]);
const LOOKS_LIKE_FILE = /^(?:[^\s=]*\.\w+|\/tmp\/\S+)$/;

function filesWrittenBy({ invocation: { program, options, operands }, redirects }: ScriptStep): string[] {
  const written = program === "tee" ? [...operands] : [];
  for (const { name, value } of options) {
    if (value && OUTPUT_OPTIONS.has(name) && (program === "curl" || LOOKS_LIKE_FILE.test(value))) written.push(value);
  }
  for (const { operator, target } of redirects) if (/^&?>[>|]?$/.test(operator)) written.push(target);
  return written.filter((file) => file !== "" && file !== "-" && !file.startsWith("/dev/"));
}

const MOST_COMMANDS_KEPT = 5000;

/** Merging a group reads the survivor's growing list of commands again for each member. */
const parsedCommands = new LRUCache<string, ScriptStep[]>({
  max: MOST_COMMANDS_KEPT,
  memoMethod: (command) => parseShell(command).map((step) => ({ invocation: readInvocation(step.words), ...step })),
});
const stepsOf = (command: string): ScriptStep[] => parsedCommands.memo(command);

export const filesWrittenByCommand = (command: string): string[] => stepsOf(command).flatMap(filesWrittenBy);

const AUTHORS = new Set(["echo", "printf", "cat"]);

export const scriptOf = memoize((test: PlanTest): Script => {
  const steps = test.commands.flatMap(stepsOf);
  const writtenFiles = unique(steps.flatMap(filesWrittenBy));
  const inputFiles = steps.filter(({ words }) => AUTHORS.has(words[0] ?? "")).flatMap(filesWrittenBy);
  const isNamedAgain = (file: string): boolean =>
    test.expected.includes(file) || test.commands.join("\n").split(file).length > 2;
  const scratchFiles = writtenFiles.filter((file) => !inputFiles.includes(file) || isNamedAgain(file));
  return { steps, writtenFiles, scratchFiles, inputFiles };
});

/** Replaces whole file names wherever they stand in a text, all in one pass so that two can swap. */
export function replaceFileNames(text: string, replacements: ReadonlyMap<string, string>): string {
  const present = [...replacements.keys()].filter((name) => text.includes(name));
  if (present.length === 0) return text;
  if (replacements.has(text)) return replacements.get(text) ?? text;
  const names = present.sort((a, b) => b.length - a.length).map((name) => name.replace(/[^\w/]/g, "\\$&"));
  const pattern = present.length === 1 ? (present[0] as string) : new RegExp(names.join("|"), "g");
  return text.replaceAll(pattern, (name: string, at: number) => {
    const before = text.slice(Math.max(0, at - 4), at).replace(/(?<![\w./])\.\/$/, "");
    const after = text.slice(at + name.length, at + name.length + 2);
    return /[\w./-]$/.test(before) || /^\.?[\w/-]/.test(after) ? name : (replacements.get(name) ?? name);
  });
}
