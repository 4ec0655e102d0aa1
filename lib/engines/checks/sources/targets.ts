import { foldersAbove } from "@/lib/formats/file-paths";
import type { Candidate } from "../appraise";
import { inside, manifestIn, type RepositoryFiles, recipesIn } from "../files";
import { stepOf } from "../steps";
import { purposeOfName } from "../tools";

export const LOCKFILES = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
};

export function packageManagerIn(files: RepositoryFiles, folder: string): string {
  const found = foldersAbove(inside(folder, "package.json")).flatMap((above) => [
    ...(/^(?:npm|pnpm|yarn|bun)(?=@)/.exec(manifestIn(files, above)?.packageManager ?? "") ?? []),
    ...Object.entries(LOCKFILES).flatMap(([name, tool]) => (files.paths.includes(inside(above, name)) ? tool : [])),
  ]);
  return found[0] ?? "npm";
}

/** The targets and scripts of a folder whose names are wanted. */
export function targetsIn(files: RepositoryFiles, folder: string, isWanted: (name: string) => boolean): Candidate[] {
  const recipes = (["make", "just"] as const).flatMap((tool) => {
    const found = recipesIn(files, folder, tool);
    return [...(found?.recipes.keys() ?? [])]
      .filter(isWanted)
      .map((name) => ({ step: stepOf([tool, name], folder), reason: `${found?.path} has the target ${name}.` }));
  });
  const manager = packageManagerIn(files, folder);
  const scripts = [...(manifestIn(files, folder)?.scripts.keys() ?? [])].filter(isWanted).map((name) => ({
    step: stepOf(name === "test" && manager !== "bun" ? [manager, name] : [manager, "run", name], folder),
    reason: `${inside(folder, "package.json")} has the script ${name}.`,
  }));
  return [...recipes, ...scripts];
}

export const fromUmbrellas = (files: RepositoryFiles): Candidate[] =>
  ["verify", "check", "ci", "validate"].flatMap((wanted) => targetsIn(files, "", (name) => name === wanted));

/** Such as `test`, `lint` and `build`. The plainest name comes first. */
export const fromUsualNames = (files: RepositoryFiles, folder: string): Candidate[] =>
  targetsIn(files, folder, (name) => purposeOfName(name) !== null).sort(
    (a, b) => Number(/\W/.test(a.step.words.at(-1) ?? "")) - Number(/\W/.test(b.step.words.at(-1) ?? "")),
  );
