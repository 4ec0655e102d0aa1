import { fileNameOf, folderOf } from "@/lib/formats/file-paths";
import { COMPUTED, childAt, type Entry, leavesOf, type SettingsFile, valuesOf } from "@/lib/formats/settings/entry";
import { parseShell } from "@/lib/formats/shell";
import { groupBy, unique } from "../../../collections";
import type { FileKind } from "./files";
import { KNOWN_SETTINGS } from "./known-settings";
import { placeIn, type Run, type Term } from "./model";
import { nameOfOption, termsOfArguments } from "./options";

type Leaf = ReturnType<typeof leavesOf>[number];

const IS_REGEX = /IgnorePatterns$|^testRegex$|^paths$/;
const SWITCH = /^(?:skips|forgives|enforces)$/;
const [ON, OFF] = [/^(?:true|yes|on|1)$/i, /^(?:false|no|off|0)$/i];

/** An INI file has no quoting, but people write it there all the same. */
const withoutQuotes = (value: string): string => value.replace(/(["'])([^"']*)\1/g, "$2");

/** Puts what tells one Maven plugin or limit from another into its key. A profile is on only when asked for. */
function namedForMaven(entry: Entry): Entry {
  const name = (childAt(entry, "artifactId") ?? childAt(entry, "counter"))?.value;
  const isOptional = (child: Entry): boolean =>
    child.key === "profile" && childAt(childAt(child, "activation"), "activeByDefault")?.value !== "true";
  const children = entry.children.filter((child) => !isOptional(child)).map(namedForMaven);
  return { ...entry, key: name && /^(?:plugin|limit)$/.test(entry.key) ? name : entry.key, children };
}

function mavenLeaves(root: Entry): Leaf[] {
  const properties = childAt(childAt(root, "project"), "properties");
  const filled = (value: string): string =>
    value.replace(/\$\{(.*?)\}/g, (_, name) => valuesOf(childAt(properties, name))[0] ?? COMPUTED);
  return leavesOf(namedForMaven(root)).map((leaf) => ({ ...leaf, value: filled(leaf.value) }));
}

/** Gives each of a runner's projects a key, so that their settings stay apart. */
function numberedProjects(entry: Entry): Entry {
  const isList = /^(?:projects|workspace)$/.test(entry.key);
  const numbered = (child: Entry, at: number): Entry =>
    isList && child.value === null ? { ...child, key: `#${at}` } : numberedProjects(child);
  return { ...entry, children: entry.children.map(numbered) };
}

const projectOf = ({ keys }: Leaf): string | undefined => keys.find((key) => /^#\d+$/.test(key));

/** Each tool that a file configures, with the settings that are its. */
function sectionsOf({ path, root }: SettingsFile, kind: FileKind): [tool: string, leaves: Leaf[]][] {
  const name = fileNameOf(path);
  if (kind === "maven") return [["mvn", mavenLeaves(root)]];
  // Patterns are tried on paths that start with a slash.
  if (kind === "testcoverage")
    return [[kind, leavesOf(root).map((leaf) => ({ ...leaf, value: leaf.value.replace(/^\^/, "^/") }))]];
  if (kind === "gradle" || kind === "codecov") return [[kind, leavesOf(root)]];
  if (kind === "runner")
    return [
      [
        /[a-z]+\d?/
          .exec(name)?.[0]
          .replace(/rc$/, "")
          .replace(/^vite$/, "vitest")
          .replace("c8", "nyc") ?? "",
        leavesOf(numberedProjects(root)),
      ],
    ];
  if (kind === "manifest")
    return ["jest", "mocha", "ava", "nyc", "c8"].flatMap((key) => {
      const section = childAt(root, key);
      return section ? [[key.replace("c8", "nyc"), leavesOf(numberedProjects(section))]] : [];
    });
  if (kind !== "python") return [];
  const under = (pattern: RegExp): Leaf[] => leavesOf(root).filter(({ keys }) => pattern.test(keys.join(".")));
  return [
    ["pytest", under(/^(?:tool[.:])?pytest\.|^collect_ignore/)],
    ["coverage", under(name === ".coveragerc" ? /./ : /^(?:tool\.)?coverage[.:]/)],
  ];
}

function termsOf(file: SettingsFile, tool: string, leaves: Leaf[]): Term[] {
  const [first] = leaves;
  const keys = first?.keys.join(".") ?? "";
  const [, kind, given] = KNOWN_SETTINGS[tool]?.find(([pattern]) => pattern.test(keys)) ?? [];
  if (!first || !kind) return [];
  if (kind === "arguments") {
    const words = leaves.flatMap(({ value }) => (/^-|^\S+$/.test(value) ? (parseShell(value)[0]?.words ?? []) : value));
    return termsOfArguments(tool, words, placeIn(file, first.line)).map((term) => {
      const { line } = leaves.find(({ value }) => value.includes(term.value || term.name)) ?? first;
      return { ...term, place: placeIn(file, line) };
    });
  }
  const last = keys.slice(keys.lastIndexOf(".") + 1);
  // One file may hold several thresholds of one name, for its folders or its counters.
  const scope = first.keys
    .slice(0, -1)
    .filter((key, at) => (tool === "codecov" ? at > 1 && key !== "default" : /[/*]|^[A-Z]+$/.test(key)));
  const name = [
    ...(kind === "floor" || kind === "ceiling" ? scope : []),
    nameOfOption(given ?? last).replace("!", ""),
  ].join(" ");
  return leaves.flatMap((leaf): Term[] => {
    const [value, place] = [withoutQuotes(leaf.value), placeIn(file, leaf.line)];
    if (SWITCH.test(kind))
      return (given?.startsWith("!") ? OFF : ON).test(value) ? [{ kind, name, value: "", place }] : [];
    if (given === "!counted") return value.startsWith("!") ? [{ kind, name, value: value.slice(1), place }] : [];
    const isList = /^(?:pytest|coverage|mvn)$/.test(tool) && !value.startsWith("%regex");
    return (isList ? value.split(/[\s,]+/) : [value]).filter(Boolean).map((item): Term => {
      const literal = /^\/(.+)\/[a-z]*$/.exec(item);
      const isLiteral = literal !== null && tool === "playwright";
      const isNegated = kind === "include" && item.startsWith("!");
      const own = isLiteral ? (literal[1] ?? "") : item.slice(Number(isNegated));
      const isRegex = isLiteral || IS_REGEX.test(last);
      return { kind: isNegated ? "exclude" : kind, name, value: own, isRegex, project: projectOf(first), place };
    });
  });
}

/** A run for each tool. Its owner is the same wherever in the folder the settings are kept. */
export function settingsRuns(file: SettingsFile, kind: FileKind): Run[] {
  const folder = kind === "codecov" ? "" : folderOf(file.path);
  const variant = kind === "runner" ? fileNameOf(file.path).split(/[.-]/).filter(Boolean).slice(1, -1) : [];
  return sectionsOf(file, kind).map(([tool, leaves]) => ({
    owner: [folder, tool, ...variant.filter((word) => !/^conf(?:ig)?$/.test(word))].join(" "),
    tool,
    command: "",
    isTest: true,
    folder,
    standing: "binding",
    terms: [...groupBy(leaves, ({ keys }) => keys.join(".")).values()].flatMap((same) => termsOf(file, tool, same)),
    projects: unique(leaves.flatMap((leaf) => projectOf(leaf) ?? [])),
    place: placeIn(file, 1),
  }));
}
