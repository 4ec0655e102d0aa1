import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "@/lib/adapters/commands/workbench";
import type { Project } from "@/lib/engines/proof/stryker/options";
import { foldersAbove } from "@/lib/formats/file-paths";

const VERSION = "9.6.1";
const SCOPE = "@stryker-mutator";
/** Inside the project, so that Stryker finds the project's own runner above it. */
const OWN_FOLDER = ".winnow-stryker";

/** The folder of Stryker's packages, and the command that fills it if the project has none of its own. */
export function findStryker(
  checkout: string,
  { folder, runner }: Project,
): { packages: string; install: Command | null } {
  const homes = foldersAbove(join(folder, "package.json")).map((above) => join(checkout, above));
  const names = ["core", `${runner}-runner`];
  const packagesIn = (home: string): string => join(home, "node_modules", SCOPE);
  const own = homes.map(packagesIn).find((packages) => names.every((name) => existsSync(join(packages, name))));
  if (own) return { packages: own, install: null };

  const home = join(checkout, folder, OWN_FOLDER);
  const settings = homes.map((above) => join(above, ".npmrc")).find(existsSync);
  const words = [
    ...["npm", "install", "--prefix", home, ...(settings ? ["--userconfig", settings] : [])],
    ...["--no-save", "--no-package-lock", "--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--no-fund"],
    ...names.map((name) => `${SCOPE}/${name}@${VERSION}`),
  ];
  return { packages: packagesIn(home), install: { words, folder } };
}
