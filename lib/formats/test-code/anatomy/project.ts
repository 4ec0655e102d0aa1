import { fileNameOf, folderPrefixOf } from "../../file-paths";
import { testLanguageOf } from "../files";
import type { Language } from "../model";
import type { Module } from "./lower";

/** A file of the repository, in the neutral form. */
export interface Source {
  path: string;
  module: Module;
}

/** A commit's files, as far as following a test into them needs. */
export interface Project {
  paths: ReadonlySet<string>;
  /** The paths whose last part is this. */
  named(fileName: string): string[];
  inFolder(folder: string): string[];
  /** Null for a file that cannot be read. */
  textAt(path: string): string | null;
  moduleAt(path: string): Module | null;
}

const SUPPORT = /(?:^|\/)(?:conftest\.py|test[-_]?(?:util|helper|support)s?(?:\/.*|\.\w+))$/i;
const SCRIPT_ENDINGS = [
  "",
  ...["", "/index"].flatMap((index) => "ts tsx js jsx mts mjs cts cjs".split(" ").map((type) => `${index}.${type}`)),
];
const EXTENSIONS: Record<Language, RegExp> = {
  javascript: /\.[cm]?[jt]sx?$/,
  python: /\.py$/,
  go: /_test\.go$/,
  java: /\.java$/,
};

/** Only the files of the test tree are followed. Null for any other, which is code under test. */
export function testTreeLanguageOf(path: string): Language | null {
  if (!SUPPORT.test(path)) return testLanguageOf(path);
  return (Object.keys(EXTENSIONS) as Language[]).find((language) => EXTENSIONS[language].test(path)) ?? null;
}

function joined(folder: string, relative: string): string {
  const parts: string[] = [];
  for (const part of (folder + relative).split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Of the files whose paths end so, the nearest. */
function nearest(
  project: Project,
  from: string,
  ending: string,
  isRoot: (folder: string) => boolean = () => true,
): string | undefined {
  const shared = (path: string): number => [...path].findIndex((character, at) => character !== from[at]);
  return project
    .named(fileNameOf(ending))
    .filter((path) => `/${path}`.endsWith(`/${ending}`) && isRoot(path.slice(0, -ending.length)))
    .sort((a, b) => shared(b) - shared(a))[0];
}

/** The script that a path means, which may lack its ending, have that of the compiled file, or be a folder's. */
export const scriptFile = (paths: ReadonlySet<string>, path: string): string | undefined =>
  [path, path.replace(/\.[cm]?jsx?$/, "")]
    .flatMap((base) => SCRIPT_ENDINGS.map((ending) => (base + ending).replace(/^\//, "")))
    .find((file) => paths.has(file));

function scriptAt(project: Project, from: string, source: string): string | undefined {
  const aliased = /^[@~#]\/(.*)/.exec(source)?.[1];
  const bases = source.startsWith(".")
    ? [joined(folderPrefixOf(from), source)]
    : aliased
      ? [aliased, `src/${aliased}`]
      : [];
  return bases.map((base) => scriptFile(project.paths, base)).find(Boolean);
}

function pythonAt(project: Project, from: string, source: string): string | undefined {
  const dots = source.length - source.replace(/^\.+/, "").length;
  const stem = source.slice(dots).replaceAll(".", "/");
  const endings = [`${stem}.py`, `${stem}/__init__.py`];
  if (dots > 0)
    return endings
      .map((ending) => joined(folderPrefixOf(from), "../".repeat(dots - 1) + ending))
      .find((path) => project.paths.has(path));
  const isRoot = (folder: string): boolean =>
    (from.startsWith(folder) || /(?:^|\/)(?:src|lib)\/$/.test(folder)) && !project.paths.has(`${folder}__init__.py`);
  return endings.map((ending) => nearest(project, from, ending, isRoot)).find(Boolean);
}

/** Python's `from a import b` may name a module. */
export const submoduleOf = (source: string, name: string): string =>
  source.replace(/[^.]$/, (last) => `${last}.`) + name;

/** The repository's file that an import names. */
export function fileOfImport(project: Project, { path, module }: Source, source: string): string | undefined {
  if (module.language === "javascript") return scriptAt(project, path, source);
  if (module.language === "python") return pythonAt(project, path, source);
  return module.language === "java" ? nearest(project, path, `${source.replaceAll(".", "/")}.java`) : undefined;
}

/** The files whose names a file can use without importing them, nearest first. Java's are found by name instead. */
export function companionsOf(project: Project, { path, module }: Source): string[] {
  if (module.language === "go")
    return project.inFolder(folderPrefixOf(path)).filter((other) => other !== path && other.endsWith("_test.go"));
  if (module.language !== "python") return [];
  const folders = path.split("/").map((_, depth, parts) =>
    parts
      .slice(0, depth)
      .map((part) => `${part}/`)
      .join(""),
  );
  return folders
    .reverse()
    .map((folder) => `${folder}conftest.py`)
    .filter((other) => other !== path && project.paths.has(other));
}

/** What a Go file declares at its top level, read without parsing it. A method is `Type.name`. */
export function goNamesIn(text: string): string[] {
  const single = [...text.matchAll(/^(?:func (?:\((?:\w+ )?\*?(\w+)[^)]*\) )?|var |const )(\w+)/gm)];
  const groups = [...text.matchAll(/^(?:var|const) \(.*?^\)/gms)].flatMap(([group]) => [
    ...group.matchAll(/^\t()(\w+)/gm),
  ]);
  return [...single, ...groups].map(([, type, name = ""]) => (type ? `${type}.${name}` : name));
}
