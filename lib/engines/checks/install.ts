import type { Check } from "../audit/runs";
import { refusalOf } from "./appraise";
import { inside, type Manifest, manifestIn, pathsUnder, type RepositoryFiles } from "./files";
import type { Project } from "./projects";
import { pythonPackagesOf } from "./python-packages";
import { LOCKFILES, packageManagerIn } from "./sources/targets";
import { stepOf } from "./steps";

interface Installer {
  lines: string[][];
  reason: string;
}

const LIFECYCLE = ["preinstall", "install", "postinstall", "prepublish", "prepare"];
const REQUIREMENTS = /^(?:requirements(?:[-_/](?:dev|tests?|testing))?|(?:dev|tests?)[-_/]requirements)\.txt$/;

/** A server may well lack them, and there is a way round each. */
export const OPTIONAL_INSTALLERS = ["pnpm", "yarn", "bun", "uv", "poetry"];

/** Yarn has not been on npm since its first version, and comes through Corepack. */
function fetched(manager: string, { packageManager }: Manifest, isNewYarn: boolean): string[] {
  if (isNewYarn) return ["corepack", manager];
  return ["npx", "--yes", new RegExp(`^${manager}@\\d[\\d.]*`).exec(packageManager)?.[0] ?? manager];
}

function forNode(files: RepositoryFiles, folder: string, missing: string[]): Installer | null {
  const manifest = manifestIn(files, folder);
  const has = (name: string): boolean => files.paths.includes(inside(folder, name));
  if (!manifest || (manifest.dependencies.length === 0 && !manifest.hasWorkspaces && !has("pnpm-workspace.yaml")))
    return null;
  const manager = packageManagerIn(files, folder);
  const [lockfile] = Object.entries(LOCKFILES).find(([name, tool]) => tool === manager && has(name)) ?? [];
  const isNewYarn = manager === "yarn" && (has(".yarnrc.yml") || /^yarn@(?!1\.)/.test(manifest.packageManager));
  const start = missing.includes(manager) ? fetched(manager, manifest, isNewYarn) : [manager];
  const locked = manager === "npm" ? ["ci"] : ["install", isNewYarn ? "--immutable" : "--frozen-lockfile"];
  // Yarn 1 alone gives up when any package, even a release tool, would like another Node.
  const lenient = manager === "yarn" && !isNewYarn ? ["--ignore-engines"] : [];
  const scripts = LIFECYCLE.filter((name) => manifest.scripts.has(name));
  const refusal = scripts.map((name) => refusalOf(files, stepOf(["npm", "run", name], folder))).find(Boolean);
  const reason = lockfile ? `${inside(folder, lockfile)} pins the packages.` : "package.json names packages.";
  return {
    lines: [[...start, ...(lockfile ? locked : ["install"]), ...lenient, ...(refusal ? ["--ignore-scripts"] : [])]],
    reason: refusal ? `${reason} Its scripts are left out, because ${refusal}.` : reason,
  };
}

/** Always into `.venv` in the checkout, never into the machine's own Python. */
function forPython(files: RepositoryFiles, folder: string, checks: Check[], missing: string[]): Installer | null {
  const has = (name: string): boolean => files.paths.includes(inside(folder, name));
  const uses = (tool: string): boolean => checks.some(({ words }) => words.includes(tool));
  if (uses("uv") && !missing.includes("uv")) return { lines: [["uv", "sync"]], reason: "The checks run through uv." };
  if (uses("poetry") && !missing.includes("poetry"))
    return { lines: [["poetry", "install"]], reason: "The checks run through Poetry." };
  const project = files.texts.get(inside(folder, "pyproject.toml")) ?? "";
  const { extras, groups, requirements } = pythonPackagesOf(project, uses);
  const isPackage = has("setup.py") || /^\[build-system\]|^dependencies *= *\[\s*["']/m.test(project);
  const own = pathsUnder(files, folder);
  const wanted = [
    ...(isPackage ? ["-e", extras.length > 0 ? `.[${extras.join(",")}]` : "."] : []),
    ...own.filter((path) => REQUIREMENTS.test(path)).flatMap((path) => ["-r", path]),
    ...requirements,
  ];
  if (wanted.length + groups.length === 0) return null;
  const pip = [".venv/bin/python", "-m", "pip", "install"];
  const tools = ["pytest", "tox"].filter((tool) => (tool === "pytest" || uses(tool)) && !wanted.includes(tool));
  return {
    lines: [
      ["python3", "-m", "venv", "--system-site-packages", ".venv"],
      ...(groups.length > 0 ? [[...pip, "pip>=25.1"]] : []),
      [...pip, ...wanted, ...groups.flatMap((group) => ["--group", group]), ...tools],
    ],
    reason: "The project names Python packages, which go into an environment of its own.",
  };
}

/** Go, Cargo, Maven and Gradle fetch what they need as they go. `missing` are installers that the machine lacks. */
export function installsFor(
  files: RepositoryFiles,
  { ecosystem, folder }: Project,
  checks: Check[],
  missing: string[],
): Check[] {
  const installer =
    ecosystem === "node"
      ? forNode(files, folder, missing)
      : ecosystem === "python"
        ? forPython(files, folder, checks, missing)
        : null;
  return installer?.lines.map((words) => ({ stage: "install", words, folder, reason: installer.reason })) ?? [];
}
