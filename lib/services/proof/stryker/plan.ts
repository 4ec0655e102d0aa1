import { type CommitRef, readFiles } from "@/lib/adapters/git/commit-source";
import { listPaths } from "@/lib/adapters/git/search";
import { groupBy, unique } from "@/lib/engines/collections";
import { detectRunner } from "@/lib/engines/diagnosis/detect";
import { SCRIPTS } from "@/lib/engines/diagnosis/runners/runner";
import { nameSome } from "@/lib/engines/proof/paths";
import { resolveImport, specifiersIn } from "@/lib/engines/proof/stryker/imports";
import { type Project, STRYKER_RUNNERS, type StrykerRunner } from "@/lib/engines/proof/stryker/options";
import { commandLineOf } from "@/lib/formats/command-line";
import { fileNameOf, folderOf, foldersAbove } from "@/lib/formats/file-paths";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { decodeText, plural } from "@/lib/formats/text";
import { reachIn } from "../../test-code/reach";

interface Wish {
  ref: CommitRef;
  targets: string[];
  /** These two are the repository's command settings. */
  folder: string;
  testCommand: string;
}

export interface StrykerPlan {
  projects: Project[];
  /** The targets and all that they import. */
  paths: string[];
  /** What is left out, and why. */
  notes: string[];
}

const MOST_MUTATED = 200;
const DEFINES_TESTS = /^[ \t]*(?:describe|context|suite|it|test|specify)(?:\.\w+)*\s*[(`]/m;
const NAMED_AS_TEST = /[._-](?:test|spec)\.\w+$|(?:^|\/)__tests__\//;
const NOT_PRODUCTION =
  /\.(?:d|min|config)\.\w+$|(?:^|\/)(?:node_modules|vendor|dist|__mocks__|__fixtures__|fixtures)\//;

const textsOf = async (ref: CommitRef, paths: string[]): Promise<Map<string, string>> =>
  new Map([...(await readFiles(ref, paths))].map(([path, bytes]) => [path, decodeText(bytes).text]));

function parsed(manifest = ""): { name?: unknown; main?: unknown; scripts?: Record<string, unknown> } {
  try {
    return JSON.parse(manifest) ?? {};
  } catch {
    return {};
  }
}

const isIn = (folder: string, path: string): boolean => folder === "" || path.startsWith(`${folder}/`);

/** One project for each runner and folder among the targets. This is work for the engine thread. */
export async function planStryker({ ref, targets, ...settings }: Wish): Promise<StrykerPlan> {
  const paths = await listPaths(ref);
  const known = new Set(paths);
  const manifestTexts = await textsOf(
    ref,
    paths.filter((path) => fileNameOf(path) === "package.json"),
  );
  const manifests = new Map([...manifestTexts].map(([path, text]) => [folderOf(path), text]));
  const packages = new Map([...manifests].map(([folder, text]) => [folder, parsed(text)]));
  const reach = reachIn(
    ref,
    (path) => SCRIPTS.test(path),
    (from, text) => specifiersIn(text).flatMap((one) => resolveImport(from, one, known, packages) ?? []),
  );
  const suite = await textsOf(
    ref,
    paths.filter((path) => testLanguageOf(path) === "javascript"),
  );
  const holdsTests = (path: string): boolean =>
    DEFINES_TESTS.test(suite.get(path) ?? "") || (suite.has(path) && NAMED_AS_TEST.test(path));

  const detected = targets.filter(holdsTests).map((file) => {
    const found = detectRunner({
      file,
      source: suite.get(file) ?? "",
      paths,
      manifests,
      testCommands: settings.testCommand,
    });
    // As for a diagnosis: an admin's command is written for the working folder, and no project lies above that.
    const isOverruled =
      found &&
      foldersAbove(file).includes(settings.folder) &&
      (found.command || found.folder.length < settings.folder.length);
    return {
      file,
      name: found?.runner.name,
      command: found?.command,
      folder: isOverruled ? settings.folder : (found?.folder ?? ""),
    };
  });

  const plan: StrykerPlan = {
    projects: [],
    paths: targets,
    notes: detected.length > 0 ? [] : ["The targets hold no test."],
  };
  for (const group of groupBy(detected, ({ name, folder }) => `${name} ${folder}`).values()) {
    const [{ name, folder, command }] = group as [(typeof group)[number]];
    const tests = group.map(({ file }) => file);
    const runner = (STRYKER_RUNNERS as Record<string, StrykerRunner>)[name ?? ""];
    if (!runner) {
      const why = name ? `Stryker cannot tell which ${name} test kills a mutant` : "Winnow cannot tell the test runner";
      plan.notes.push(`No proof for ${nameSome(tests)}: ${why}. It works with Vitest, Jest and Mocha.`);
      continue;
    }
    const reached = await reach(tests);
    const production = [...reached].filter(
      (path) => SCRIPTS.test(path) && isIn(folder, path) && !suite.has(path) && !NOT_PRODUCTION.test(path),
    );
    if (production.length === 0) {
      plan.notes.push(`No proof for ${nameSome(tests)}: Winnow found no import of the project's own code to mutate.`);
      continue;
    }
    if (production.length > MOST_MUTATED)
      plan.notes.push(
        `The targets reach ${plural(production.length, "file")}, of which only the nearest ${MOST_MUTATED} were mutated.`,
      );
    const scripts = Object.entries(packages.get(folder)?.scripts ?? {}).filter(([script]) => script.startsWith("test"));
    const script = scripts.map(([, line]) => String(line)).find((line) => line.includes(runner));
    plan.paths = unique([...plan.paths, ...reached]);
    plan.projects.push({
      ...{ runner, folder, tests },
      command: command?.some((word) => word.includes(runner)) ? commandLineOf(command) : (script ?? ""),
      mutated: production.slice(0, MOST_MUTATED),
      others: [...suite.keys()].filter((path) => isIn(folder, path) && holdsTests(path) && !reached.has(path)),
    });
  }
  return plan;
}
