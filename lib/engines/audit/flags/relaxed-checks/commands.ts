import { parseShell, VARIABLE_MARK } from "@/lib/formats/shell";
import { inside } from "../../../checks/files";
import { stepOf } from "../../../checks/steps";
import { memoize } from "../../../collections";
import { type Place, type Run, type Standing, UNKNOWN_TOOL, worseOf } from "./model";
import { termsOfArguments } from "./options";
import { callsIn, isMystery, namesCheck, namesTests, runnerIn, SKIPS_TESTS, thresholdsIn, unwrapped } from "./programs";
import { standingAt } from "./standing";

export interface Script {
  text: string;
  owner: string;
  folder: string;
  standing: Standing;
  /** Whether the shell stops at the first failure, as in CI. Otherwise the last command decides. */
  stopsEarly: boolean;
  /** The variables that it is given. */
  environment?: Record<string, string>;
  /** Where the script has a command with these words. */
  locate(words: string[]): Place;
  /** The runs of a script or target in the same file. */
  follow?(name: string): Run[] | undefined;
}

/** Each check takes a pass over its script. */
const MOST_COMMANDS = 1000;

const NUMBER_SET = /(?:^|[\s;])(\w+)=["']?(?:\$\{\1:-)?([\d.]+)\}?["']?(?=[\s;]|$)/g;
const VARIABLE = /\$\{\{ *env\.(\w+) *\}\}|\$\{(\w+)(?::-([\d.]+))?\}|\$(\w+)/g;

/** Fills in the variables that hold a number, since a threshold is often kept in one. */
function withNumbers({ text, environment }: Script): string {
  const own = [...text.matchAll(NUMBER_SET)].map(([, name = "", value = ""]) => [name, value] as const);
  const values = new Map([...Object.entries(environment ?? {}), ...own]);
  return text.replace(VARIABLE, (whole, inWorkflow, braced, fallback, plain) => {
    const value = values.get(inWorkflow ?? braced ?? plain) ?? fallback ?? "";
    return /^[\d.]+$/.test(value) ? value : whole;
  });
}

/** The checks that a shell script runs, and whether their failure would fail it. */
export function runsIn(script: Script): Run[] {
  const commands = parseShell(withNumbers(script).replace(/\$\{\{.*?\}\}|\{posargs.*?\}/g, "$$GIVEN"));
  let { folder } = script;
  return commands.slice(0, MOST_COMMANDS).flatMap((simple, at): Run[] => {
    const { words, variables } = stepOf(simple.words, folder);
    if (words[0] === "cd") folder = inside(folder, words[1] ?? "");
    const command = words.join(" ").replaceAll(VARIABLE_MARK, "$");
    const skips =
      words.some((word) => SKIPS_TESTS.test(word)) || /gradlew? .*(?:-x|--exclude-task) :?test\b/.test(command);
    // Most commands are no check, and working this out takes a pass over the script.
    const standingOf = (): Standing =>
      worseOf(script.standing, standingAt(commands, at, script.stopsEarly), skips ? "off" : "binding");
    const [own, thresholds] = [unwrapped(words), thresholdsIn(words)];
    const runOf = (tool: string, isTest: boolean, passed: string[]): Run => {
      const place = script.locate(words);
      const added = variables.flatMap((variable) => /^(?:PYTEST_ADDOPTS|GOFLAGS)=(.*)/.exec(variable)?.[1] ?? []);
      const terms = termsOfArguments(
        tool,
        [
          ...passed,
          ...thresholdsIn(words.slice(0, -own.length)),
          ...added.flatMap((it) => parseShell(it)[0]?.words ?? []),
        ],
        place,
      );
      return { owner: script.owner, tool, command, isTest, folder, standing: standingOf(), terms, place };
    };

    const { names, passed } = callsIn(own);
    const followed = names.flatMap((name) => script.follow?.(name) ?? []);
    if (followed.length > 0)
      return followed.map((run) => ({
        ...run,
        standing: worseOf(standingOf(), run.standing),
        terms: [...run.terms, ...runOf(run.tool, run.isTest, passed).terms],
        place: standingOf() === "binding" && passed.length + thresholds.length === 0 ? run.place : script.locate(words),
      }));
    const runner = runnerIn(own) ?? (skips ? { tool: "gradle", isTest: true, passed: [] } : null);
    if (runner) return [runOf(runner.tool, runner.isTest, runner.passed)];
    if (names.length === 0 && thresholds.length > 0) return [runOf("coverage", true, thresholds)];
    if (!names.some(namesCheck) && isMystery(own)) return [runOf(UNKNOWN_TOOL, false, [])];
    return names.filter(namesCheck).map((name) => runOf(name, namesTests(name), passed));
  });
}

const linesOf = memoize(({ text }: { text: string }) => text.split("\n"));

/** Finds a command by its words among a file's lines, from `first` on. */
export function locator(file: { path: string; text: string }, first: number, count: number): Script["locate"] {
  return (words) => {
    const lines = linesOf(file).slice(first - 1, first + count);
    let best = { at: 0, score: 0 };
    for (let at = 0; at < lines.length && best.score < words.length; at++) {
      const score = words.filter((word) => lines[at]?.includes(word)).length;
      if (score > best.score) best = { at, score };
    }
    return { file: file.path, line: first + best.at, text: lines[best.at]?.trim() ?? "" };
  };
}
