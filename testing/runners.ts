import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withWorkbench } from "@/lib/adapters/commands/workbench";
import type { KnownTest } from "@/lib/engines/health/history";
import type { CommandSession } from "@/lib/services/commands/run";
import type { CommandSettings } from "@/lib/services/commands/settings";
import { prepareAttempts, type RunAttempt } from "@/lib/services/diagnosis/attempt";
import { planAt } from "@/lib/services/diagnosis/plan";
import { type Files, GitRepository } from "./git-repository";

/** A set-up command that lends a project Winnow's own Vitest and Playwright. */
export const LEND_PACKAGES = `ln -s '${join(import.meta.dirname, "..", "node_modules")}' node_modules`;

interface Project {
  files: Files;
  test: Partial<KnownTest>;
  setUp?: string;
}

/** Finds the test and its runner as a diagnosis would, with no database. Each attempt's `commandRunId` is its log. */
export async function withRunner(project: Project, work: (attempt: RunAttempt) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "winnow-test-"));
  try {
    const ref = { gitDir: folder, commit: new GitRepository(folder, false).commit(project.files) };
    const test = { file: "", suite: [], variant: "", place: null, ...project.test } as KnownTest;
    const plan = await planAt(ref, [test], { folder: "", testCommand: "" } as CommandSettings);
    if (!plan) throw new Error("The test was not found.");
    await withWorkbench(ref, { timeLimitMs: 300_000 }, async (bench) => {
      await bench.run({ words: ["sh", "-ec", project.setUp ?? ""] });
      const run: CommandSession["run"] = (command) =>
        bench.run(command).then((result) => ({ ...result, id: result.log }));
      await work(await prepareAttempts({ ...bench, run } as CommandSession, plan));
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
