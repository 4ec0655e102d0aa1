import type { PlanTest } from "@/lib/formats/plan";
import { parseShell, type SimpleCommand } from "@/lib/formats/shell";
import { unique } from "../../collections";
import type { Invocation } from "./curl";
import { readInvocation } from "./invocation";

export interface ScriptStep extends SimpleCommand {
  invocation: Invocation;
}

/** A test's commands as the programs that they run. */
export interface Script {
  steps: ScriptStep[];
  /** The files that the test writes, in the order it first does. */
  scratchFiles: string[];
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

export function scriptOf(test: PlanTest): Script {
  const steps = test.commands
    .flatMap(parseShell)
    .map(({ words, redirects, followedBy }) => ({ words, redirects, followedBy, invocation: readInvocation(words) }));
  return { steps, scratchFiles: unique(steps.flatMap(filesWrittenBy)) };
}

const DAEMON_LAUNCHERS =
  /^(?:sudo )?(?:(?:docker|podman)(?:[ -]compose)?\b.* (?:up|run)\b.* (?:-[a-z]*d[a-z]*|--detach|--wait)\b|(?:pm2|systemctl|pg_ctl|brew services|docker(?:[ -]compose)?)\b.* start\b|service \S+ start|setsid |.* --daemon(?:ize)?\b)/;

/** A request sent in the background is concurrency, not a service. */
export function startsService({ words, followedBy }: ScriptStep): boolean {
  return followedBy === "&" ? words[0] !== "curl" : words[0] !== "curl" && DAEMON_LAUNCHERS.test(words.join(" "));
}

const isNameCharacter = (character: string | undefined): boolean => character !== undefined && /[\w/-]/.test(character);

/** Replaces whole file names wherever they stand in a text, all in one pass so that two can swap. */
export function replaceFileNames(text: string, replacements: ReadonlyMap<string, string>): string {
  const present = [...replacements.keys()].filter((name) => text.includes(name));
  if (present.length === 0) return text;
  if (replacements.has(text)) return replacements.get(text) ?? text;
  const names = present.sort((a, b) => b.length - a.length).map((name) => name.replace(/[^\w/]/g, "\\$&"));
  return text.replace(new RegExp(names.join("|"), "g"), (name: string, at: number) => {
    const [before, after] = [text.slice(0, at).replace(/(?<![\w./])\.\/$/, ""), text.slice(at + name.length)];
    const isPartOfLongerName = isNameCharacter(before.at(-1)) || before.endsWith(".") || /^\.?[\w/-]/.test(after);
    return isPartOfLongerName ? name : (replacements.get(name) ?? name);
  });
}
