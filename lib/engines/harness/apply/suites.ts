import { commandLineOf, wordsOf } from "@/lib/formats/command-line";
import { folderOf } from "@/lib/formats/file-paths";
import { groupBy, unique } from "../../collections";
import { type Detection, RUNNERS } from "../../diagnosis/detect";
import { type Runner, SCRIPTS } from "../../diagnosis/runners/runner";
import { flagValues, runnerPart, variablesSetBy } from "../../diagnosis/test-script";
import type { Helper } from "../plan";
import { type Clearance, judgeCommand } from "./guard";

export interface Change {
  /** The plan's test files. */
  targets: string[];
  edited: string[];
  deleted: string[];
  helpers: Helper[];
}

export interface Reach {
  /** Those to run. For a wide reach, they only say which projects run whole. */
  files: string[];
  isWide: boolean;
}

/** The changed test files, or all that a changed helper could break. An empty change reaches every target. */
export function reachOf({ targets, edited, deleted, helpers }: Change): Reach {
  const changed = [...edited, ...deleted];
  const touched = helpers.filter(({ path }) => changed.includes(path));
  const importers = touched.flatMap(({ importedBy }) => importedBy);
  const isOwn = (path: string): boolean =>
    touched.find((helper) => helper.path === path)?.relation === "directly related" ||
    (targets.includes(path) && !touched.some((helper) => helper.path === path));
  if (!changed.every(isOwn)) return { files: unique([...targets, ...importers]), isWide: true };
  const wanted = changed.length === 0 || touched.length > 0 ? targets : changed;
  return { files: wanted, isWide: false };
}

export interface Suite {
  /** As it is shown, judged and confirmed. */
  line: string;
  clearance: Clearance;
  folder: string;
  /** Null for the runner's own program, as the project has installed it. */
  command: string[] | null;
  selection: string[];
  /** The one to ask for a report. Without it, the log is read. */
  runner: Runner | null;
}

export interface Project {
  /** Every path of the base. */
  paths: string[];
  detect(file: string): Detection | null;
  sourceOf(file: string): string;
  /** What `npm test` runs there. */
  scriptOf(folder: string): string;
}

const inFolder = (folder: string, path: string): string => (folder ? path.slice(folder.length + 1) : path);

function suiteOf(parts: Omit<Suite, "line" | "clearance">): Suite {
  const { command, runner, selection } = parts;
  const line = commandLineOf([...(command ?? runner?.command ?? []), ...selection]);
  return { ...parts, line, clearance: !command && runner?.isListed ? { verdict: "runs" } : judgeCommand(line) };
}

/** Whether the script gives its runner something that the tests may fail without. */
function setsUp(script: string, { named, files }: Runner): boolean {
  const own = files === SCRIPTS ? runnerPart(script, named) : "";
  // The runners set this one themselves.
  const variables = Object.entries(variablesSetBy(own)).filter((pair) => pair.join("=") !== "NODE_ENV=test");
  return variables.length > 0 || flagValues(own, "--config|-c").length > 0;
}

/** A runner that is not on the list, or that needs its script, runs unasked through `npm test` where that starts it. */
function detectedSuite({ runner, folder, command }: Detection, selection: string[], script: string): Suite {
  const standsAlone = runner.isListed && !setsUp(script, runner);
  if (command || standsAlone || !runner.named.test(script)) return suiteOf({ runner, folder, command, selection });
  const last = script.split(/&&|;/).at(-1) ?? "";
  // Node reads whatever follows its first file as more files.
  const takesArguments = runner.named.test(last) && !/\bnode\b.*(?:\s[^\s-]|--test-reporter)|[|>]/.test(last);
  // A part of the suite would fall short of a threshold for coverage.
  const measuresCoverage = /--coverage(?!=false)|\b(?:nyc|c8)\s/.test(last);
  return takesArguments && !measuresCoverage
    ? suiteOf({ runner, folder, command: ["npm", "test", "--"], selection })
    : suiteOf({ runner: null, folder, command: ["npm", "test"], selection: [] });
}

/** One command for each project that the files are in. `unknown` are those for which no runner was found. */
export function suitesFor(
  { files, isWide }: Reach,
  deleted: string[],
  project: Project,
): { suites: Suite[]; unknown: string[] } {
  const detected = files.map((file) => ({ file, detection: project.detect(file) }));
  const known = detected.flatMap(({ file, detection }) => (detection ? { file, detection } : []));
  const groups = groupBy(known, ({ detection }) => `${detection.runner.name} ${detection.folder}`);
  const suites = [...groups.values()].flatMap((group) => {
    const detection = group[0]?.detection;
    if (!detection) return [];
    const { runner, folder } = detection;
    // The other files of a package may have used what a deleted one declared.
    const staysInPackage = (file: string): boolean =>
      runner.groupName === "package" &&
      project.paths.some(
        (path) => folderOf(path) === folderOf(file) && runner.files.test(path) && !deleted.includes(path),
      );
    const picked = isWide ? [] : group.filter(({ file }) => !deleted.includes(file) || staysInPackage(file));
    const subjects = picked.map(({ file }) => ({ file: inFolder(folder, file), source: project.sourceOf(file) }));
    return detectedSuite(detection, runner.selecting(subjects), project.scriptOf(folder));
  });
  return { suites, unknown: detected.flatMap(({ file, detection }) => (detection ? [] : file)) };
}

/** The command that a plan was given, less any file that the plan deletes. One that needs confirming gets nothing added. */
export function typedSuite(line: string, folder: string, deleted: string[]): Suite {
  const clearance = judgeCommand(line);
  if (clearance.verdict === "never") return { line, clearance, folder, command: [], selection: [], runner: null };
  const gone = deleted.map((path) => inFolder(folder, path));
  const command = (wordsOf(line) ?? []).filter((word) => !gone.includes(word.replace(/^\.\/|::.*$/g, "")));
  const start = command.slice(0, 3).join(" ");
  const named = /^(?:npm|yarn|pnpm) /.test(start) ? null : RUNNERS.find((one) => one.isListed && one.named.test(start));
  return suiteOf({ folder, command, selection: [], runner: (clearance.verdict === "runs" && named) || null });
}
