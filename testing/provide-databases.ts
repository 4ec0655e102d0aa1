import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { startPostgres } from "./postgres";

/** A worker keeps its database open until Vitest ends it, so the run as a whole clears them up. */
export default async function provideDatabases(project: TestProject): Promise<() => void> {
  const folder = mkdtempSync(join(tmpdir(), "winnow-databases-"));
  const wanted = process.env.WINNOW_TEST_DATABASE === "postgres" && project.name === "parts";
  const postgres = wanted ? await startPostgres() : null;
  project.provide("databases", { folder, postgresPort: postgres?.port ?? null });
  return () => {
    postgres?.remove();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
}
