import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** Every file below the folder, by its path as git would write it. */
export function readFolder(folder: string): Record<string, Buffer> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return Object.fromEntries(
    paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path))]),
  );
}
