import { type Recipe, readRecipes } from "@/lib/formats/recipes";
import { isRecord } from "@/lib/formats/yaml";

/** What discovery sees of a commit. */
export interface RepositoryFiles {
  paths: string[];
  /** Of the paths that `filesToRead` picked. */
  texts: Map<string, string>;
}

export interface Manifest {
  scripts: Map<string, string>;
  dependencies: string[];
  hasWorkspaces: boolean;
  packageManager: string;
}

/** In the order in which they are believed. */
export const INSTRUCTIONS = [
  /^AGENTS\.md$/i,
  /^(?:\.claude\/)?CLAUDE\.md$/i,
  /^(?:GEMINI\.md|\.cursorrules|\.github\/copilot-instructions\.md)$/i,
  /^(?:\.github\/|docs\/)?(?:CONTRIBUTING|DEVELOPMENT|DEVELOPERS|HACKING|TESTING)(?:\.md|\.rst|\.txt)?$/i,
];
export const WORKFLOW =
  /^(?:\.(?:github|gitea|forgejo)\/workflows\/[^/]+|\.gitlab-ci|\.circleci\/config|\.travis|azure-pipelines)\.ya?ml$/;
const RECIPE_FILES = {
  make: ["GNUmakefile", "makefile", "Makefile"],
  just: ["justfile", "Justfile", ".justfile"],
};

const PROJECT_FILE =
  /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|tox\.ini|(?:GNU)?makefile|\.?justfile|[^/]+\.(?:mk|sh))$/i;
const BARE_SCRIPT = /^(?:scripts?|bin|\.ci|ci|hack|tools)\/[^./]+$/;
const ELSEWHERE =
  /(?:^|\/)(?:node_modules|vendor|third_party|examples?|samples?|docs?|website|(?:__)?fixtures?(?:__)?|testdata|bench\w*|templates?)\//;
const MOST_FILES = 500;

export const depthOf = (path: string): number => (path ? path.split("/").length : 0);

/** Not an example's, a fixture's or another project's. */
export const isOwnFile = (path: string): boolean => !ELSEWHERE.test(path);

export function filesToRead(paths: string[]): string[] {
  const patterns = [...INSTRUCTIONS, WORKFLOW, PROJECT_FILE, BARE_SCRIPT];
  return paths
    .filter((path) => isOwnFile(path.replace(/^docs\//, "")) && patterns.some((pattern) => pattern.test(path)))
    .sort((a, b) => depthOf(a) - depthOf(b))
    .slice(0, MOST_FILES);
}

/** The top is "". */
export function inside(folder: string, path: string): string {
  const parts: string[] = [];
  for (const part of `${folder}/${path}`.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

export function manifestIn({ texts }: RepositoryFiles, folder: string): Manifest | null {
  const entriesOf = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : []);
  try {
    const json = JSON.parse(texts.get(inside(folder, "package.json")) ?? "");
    return {
      scripts: new Map(entriesOf(json.scripts).map(([name, script]) => [name, String(script)])),
      dependencies: [json.dependencies, json.devDependencies].flatMap(entriesOf).map(([name]) => name),
      hasWorkspaces: Boolean(json.workspaces),
      packageManager: String(json.packageManager ?? ""),
    };
  } catch {
    return null;
  }
}

export function recipesIn(
  { texts }: RepositoryFiles,
  folder: string,
  tool: keyof typeof RECIPE_FILES,
): { path: string; recipes: Map<string, Recipe> } | null {
  const path = RECIPE_FILES[tool].map((name) => inside(folder, name)).find((one) => texts.has(one));
  if (!path) return null;
  const text = (texts.get(path) ?? "").replace(
    /^-?(?:include|import) +["']?([^\s"']+).*$/gm,
    (_, name: string) => texts.get(inside(folder, name)) ?? "",
  );
  return { path, recipes: readRecipes(text, tool) };
}

/** Relative to the folder. */
export const pathsUnder = ({ paths }: RepositoryFiles, folder: string): string[] =>
  folder ? paths.flatMap((path) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : [])) : paths;
