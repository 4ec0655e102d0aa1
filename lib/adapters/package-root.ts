import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** The folder that holds `prisma/`, `dist/` and the built app, whether this code runs from source or from a bundle. */
export function packageRoot(): string {
  for (let folder = import.meta.dirname; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "prisma", "schema.prisma"))) return folder;
  }
  throw new Error("This copy of Winnow is incomplete: its prisma folder is missing.");
}
