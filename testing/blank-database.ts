import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { packageRoot } from "@/lib/adapters/package-root";
import manifest from "@/package.json";

const CACHE = join(packageRoot(), "node_modules", ".cache");
const TEMPLATE = join(CACHE, `blank-pglite-${manifest.dependencies["@electric-sql/pglite"]}`);

/** Making an empty database takes seconds, and copying one does not. Migrations still run on each copy. */
export async function copyBlankDatabase(dataDir: string): Promise<void> {
  if (!existsSync(TEMPLATE)) {
    mkdirSync(CACHE, { recursive: true });
    const draft = mkdtempSync(`${TEMPLATE}-`);
    await (await PGlite.create(draft)).close();
    try {
      renameSync(draft, TEMPLATE);
    } catch {
      // Another test file got there first.
      rmSync(draft, { recursive: true });
    }
  }
  cpSync(TEMPLATE, join(dataDir, "database"), { recursive: true });
}
