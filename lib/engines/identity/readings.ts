import { fileNameOf, folderOf } from "@/lib/formats/file-paths";
import type { TestName } from "@/lib/formats/reports/report";
import type { Language } from "@/lib/formats/test-code/model";
import type { Source } from "./spellings";

/** One way to take a reported name apart. */
export interface Reading {
  language: Language;
  /** Suites, then the title. */
  parts: string[];
  /** What was cut from the title to leave it as the code has it. */
  rest: string;
  /** The name of its file, without folder or script extension, if the report gives one. */
  stem?: string;
  /** How well a file agrees with where the report says that the test is. Zero rules it out. */
  fit(source: Source): number;
}

/** The fit of every file, when the report names none. */
export const ANYWHERE = 1;
const SURE = 10_000;

const SCRIPT = /\.[cm]?[jt]sx?$/;
const IS_PATH = /^\S*(?:\/\S*\.(?:[cm]?[jt]sx?|py)|[._](?:test|spec|cy)\.[cm]?[jt]sx?|\.py)$/;
/** What reporters call the suite around everything. */
const LABEL = /^(?:test|tests|pytest|undefined|root suite|(?:jest|mocha|vitest) tests)$/i;

export const stemOf = (path: string): string => fileNameOf(path).replace(SCRIPT, "");

/** The report's path may be absolute, relative to a sub-project, or that of a compiled copy. */
function pathFit(reported: string, paths: Set<string>): Reading["fit"] {
  if (!reported) return () => ANYWHERE;
  if (paths.has(reported)) return ({ path }) => (path === reported ? SURE : 0);
  const inner = reported.replace(/^(?:\.\.\/)+/, "");
  return ({ path }) => {
    if (path === reported) return SURE;
    if (reported.endsWith(`/${path}`)) return 3 + path.length;
    if (path.endsWith(`/${inner}`)) return 3;
    return /js$/.test(reported) && /tsx?$/.test(path) && stemOf(path) === stemOf(reported) ? 2 : 0;
  };
}

const inFile = (reported: string, paths: Set<string>): Pick<Reading, "stem" | "fit"> => ({
  stem: stemOf(reported),
  fit: pathFit(reported, paths),
});

function packageFit(reported: string): Reading["fit"] {
  return ({ path, namespace }) => {
    const folder = folderOf(path);
    if (!reported || reported === "command-line-arguments") return ANYWHERE;
    if (namespace === reported) return SURE;
    if (namespace.endsWith(`/${reported}`)) return 2;
    if (namespace) return namespace.replace(/\/v\d+\b/, "") === reported.replace(/\/v\d+\b/, "") ? 2 : 0;
    return folder === "" || `/${reported}`.endsWith(`/${folder}`) ? 2 + folder.length : 0;
  };
}

function scriptReadings({ file, suite, title }: TestName, paths: Set<string>): Reading[] {
  if (file && !SCRIPT.test(file)) return [];
  const chains = [suite];
  if (LABEL.test(suite[0] ?? "") || (file && suite[0] === file)) chains.push(suite.slice(1));
  // Some reporters give the whole path as the title, and its start again as the suite.
  if (suite.length > 0 && `${title} `.includes(`${suite.at(-1)} `)) chains.push([]);
  return chains.map((chain) => ({
    language: "javascript",
    parts: [...chain, title],
    rest: "",
    ...inFile(file, paths),
  }));
}

/** `name[1-2]`, `name(int, int)[1]` or `name()`. */
function withoutParameters(title: string): [title: string, rest: string] {
  const [, name = title, rest = ""] = /^([\p{L}\w$]+)(?:\([^()]*\)|\{[^{}]*\})? ?(?:\[(.*)\])?$/su.exec(title) ?? [];
  return [name, rest];
}

/** Nothing in a dotted name says where the module ends and the classes start. */
function pythonReadings({ file, suite, title }: TestName, paths: Set<string>): Reading[] {
  if (file && !file.endsWith(".py")) return [];
  const [name, rest] = withoutParameters(title);
  const classes = suite.flatMap((part) => part.split("."));
  const steps = [...(file ? file.slice(0, -3).split("/") : []), ...classes];
  const ownFile: Reading = { language: "python", parts: [...classes, name], rest, ...inFile(file, paths) };
  const splits = steps.map((_, at) => ({
    ...ownFile,
    parts: [...steps.slice(at + 1), name],
    ...inFile(`${steps.slice(0, at + 1).join("/")}.py`, paths),
  }));
  return [ownFile, ...splits];
}

function javaReadings({ file, suite, title }: TestName): Reading[] {
  if (file && !file.endsWith(".java")) return [];
  const [, namespace = "", classes = ""] =
    /^(?:((?:[a-z_]\w*\.)*[a-z_]\w*)(?:\.|\$|$))?(.*)$/s.exec(suite.join("$")) ?? [];
  const fit: Reading["fit"] = (source) => (!namespace ? ANYWHERE : source.namespace === namespace ? SURE : 0);
  const homes = [
    { chain: classes.split(/[$.]/), fit },
    { chain: suite, fit: () => ANYWHERE },
  ];
  const titles: [string, string][] = [[title, ""], withoutParameters(title)];
  return homes.flatMap((home) =>
    titles.map(([name, rest]): Reading => ({ language: "java", parts: [...home.chain, name], rest, fit: home.fit })),
  );
}

function goReadings({ file, suite, title }: TestName, paths: Set<string>): Reading[] {
  const parts = [...suite, title];
  const start = parts.findIndex((part) => /^(?:Test|Example|Fuzz)[^\s.]*(?:\/|$)/.test(part));
  if (start === -1 || (file && !file.endsWith(".go"))) return [];
  const steps = parts.slice(start).flatMap((part) => part.split("/"));
  // A name that comes again in a test is numbered.
  const rest = steps
    .flatMap((step) => /#\d\d+$/.exec(step)?.[0] ?? "")
    .join("/")
    .replace(/^\/+$/, "");
  const fit = start === 0 ? pathFit(file, paths) : packageFit(parts[start - 1] as string);
  return [{ language: "go", parts: steps.map((step) => step.replace(/#\d\d+$/, "")), rest, fit }];
}

/** Finds the file, and the suites, that a report has left in another field. */
function untangled(name: TestName): TestName {
  let parts = [...name.suite, name.title];
  if (name.suite.length === 0 && /^\S+\.py::|^\w+::\w+$/.test(name.title)) parts = name.title.split(/::(?![^[]*\])/);
  else if (!name.file && name.suite.length === 0) {
    const dotted = /^([\w$.]+)[.#]([\w$]+(?:[([].*)?)$/s.exec(name.title);
    parts = dotted ? dotted.slice(1) : name.title.split(/ [>›] /);
  }
  const title = parts.pop() as string;
  const isFile = !name.file && IS_PATH.test(parts[0] ?? "");
  return { ...name, file: isFile ? (parts.shift() as string) : name.file, suite: parts, title };
}

const READERS = { javascript: scriptReadings, python: pythonReadings, go: goReadings, java: javaReadings };

/** `paths` are those of the repository's test files. */
export function readingsOf(name: TestName, languages: Language[], paths: Set<string>): Reading[] {
  const other = untangled(name);
  const names = other.title === name.title && other.file === name.file ? [name] : [name, other];
  return languages.flatMap((language) => names.flatMap((form) => READERS[language](form, paths)));
}
