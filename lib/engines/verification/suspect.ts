import type { Diagnosis, ScenarioResult } from "./model";

/** As in `at total (/tmp/repo/src/cart.js:12:5)`, `src/cart.go:12` and `File "src/cart.py", line 12, in total`. */
const FRAME =
  /(?:at (?:async )?(?<caller>[\w$.]+) \()?(?<path>[^\s"'()]{1,500}\.\w{1,8})(?::|", line )(?<line>\d+)(?:, in (?<callee>\w+))?/g;
const LONGEST_LINE = 1000;
const NOT_CODE = /\.(?:md|txt|json|ya?ml|lock|toml)$|(?:^|[/._-])(?:tests?|specs?)[/._-]/i;

type Place = Pick<Diagnosis, "file" | "symbol" | "line">;

function framesIn(log: string, paths: Set<string>): Place[] {
  const lines = log
    .split("\n")
    .filter((line) => line.length <= LONGEST_LINE && !/node_modules|site-packages|node:/.test(line));
  const matches = lines.flatMap((line) => [...line.matchAll(FRAME)]);
  const frames = matches.flatMap(({ groups: { caller, path = "", line, callee } = {} }) => {
    const tails = path.split("/").map((_, start, parts) => parts.slice(start).join("/"));
    const file = tails.find((tail) => paths.has(tail));
    return file ? { file, symbol: caller ?? callee ?? null, line: Number(line) } : [];
  });
  return log.includes("most recent call last") ? frames.reverse() : frames;
}

/** Winnow's own diagnosis: the innermost of the repository's files in a stack trace, or else the changed code. */
export function suspectOf(
  failure: ScenarioResult,
  log: string,
  files: { all: string[]; changed: string[] },
): Diagnosis {
  const frames = framesIn(log, new Set(files.all));
  const isCode = (file: string): boolean => !NOT_CODE.test(file);
  const traced = frames.find(({ file, symbol }) => symbol && isCode(file)) ?? frames[0];
  const file = [...files.changed, ...files.all].find(isCode) ?? files.changed[0] ?? ".";
  const cause = traced ? failure.actual : `${failure.actual} No stack trace names a file, so this one is a guess.`;
  return { scenario: failure.scenario.id, ...(traced ?? { file, symbol: null, line: null }), cause };
}
