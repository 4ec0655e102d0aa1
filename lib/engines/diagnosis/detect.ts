import { wordsOf } from "@/lib/formats/command-line";
import { fileNameOf, folderOf, foldersAbove } from "@/lib/formats/file-paths";
import { go } from "./runners/go";
import { gradle } from "./runners/gradle";
import { jest } from "./runners/jest";
import { maven } from "./runners/maven";
import { mocha } from "./runners/mocha";
import { nodeTest } from "./runners/node-test";
import { playwright } from "./runners/playwright";
import { pytest } from "./runners/pytest";
import type { Runner } from "./runners/runner";
import { vitest } from "./runners/vitest";

/** Where nothing else decides, the earlier one wins. */
export const RUNNERS = [vitest, jest, mocha, nodeTest, playwright, pytest, go, maven, gradle];

export interface Surroundings {
  file: string;
  source: string;
  /** Every path of the commit. */
  paths: string[];
  /** The text of each package.json above the file, by folder. */
  manifests: Map<string, string>;
  /** The admin's, one a line. */
  testCommands: string;
}

export interface Detection {
  runner: Runner;
  /** The folder of the project that holds the file. */
  folder: string;
  /** The admin's way to start it. */
  command: string[] | null;
}

export function mentionsOf(manifest = ""): [script: string, dependencies: string] {
  try {
    const { scripts, dependencies, devDependencies } = JSON.parse(manifest);
    return [String(scripts?.test ?? ""), Object.keys({ ...dependencies, ...devDependencies }).join(" ")];
  } catch {
    return ["", ""];
  }
}

export function detectRunner({ file, source, paths, manifests, testCommands }: Surroundings): Detection | null {
  const folders = foldersAbove(file);
  const near = new Set(folders);
  const neighbours = paths.filter((path) => near.has(folderOf(path)));
  const isConfigured = (runner: Runner, folder: string): boolean =>
    neighbours.some((path) => folderOf(path) === folder && runner.configuration?.test(fileNameOf(path)));
  const lines = testCommands.split("\n").filter((line) => line.trim());
  const fitting = RUNNERS.filter(({ files }) => files.test(file));
  const namedIn = (text: string): Runner | undefined => fitting.find(({ named }) => named.test(text));
  const usedIn = (folder: string): Runner | undefined => {
    const [script, dependencies] = mentionsOf(manifests.get(folder));
    // Playwright's tests are told by their source, since it is so often installed beside another runner.
    const configured = fitting.find((runner) => runner !== playwright && isConfigured(runner, folder));
    return namedIn(script) ?? configured ?? namedIn(dependencies);
  };

  const runner =
    fitting.find(({ inSource }) => inSource?.test(source)) ??
    (fitting.length === 1 ? fitting[0] : undefined) ??
    namedIn(testCommands) ??
    folders.map(usedIn).find(Boolean);
  if (!runner) return null;
  const line =
    lines.find((one) => runner.named.test(one)) ?? lines.find((one) => !RUNNERS.some(({ named }) => named.test(one)));
  const folder =
    folders.find((one) => isConfigured(runner, one)) ??
    folders.find((one) => mentionsOf(manifests.get(one)).some((text) => runner.named.test(text)));
  return { runner, folder: folder ?? "", command: line ? wordsOf(line) : null };
}
