import type { FileWrite } from "@/lib/adapters/git/commit";
import { whySetUpFailed } from "@/lib/engines/checks/failure";
import type { Outcome } from "@/lib/engines/harness/apply/outcome";
import type { Suite } from "@/lib/engines/harness/apply/suites";
import { runSuite } from "../commands/suites";
import { alteredFile } from "../commands/write-files";
import { withFiles } from "./draft";
import type { TaskJob } from "./store";

export interface Target {
  file: string;
  suite: Suite;
}

export interface Ran extends Outcome {
  file: string;
  logId: string;
}

const FAILURES_SHOWN = 5;

export const listOf = (runs: { file: string }[]): string => runs.map(({ file }) => file).join(", ");

const failedWith = (file: string, message: string, logId: string, verdict: Ran["verdict"] = "failed"): Ran => ({
  ...{ file, logId, verdict, executed: null },
  failures: [{ name: "", files: [], message, isAssertion: false }],
});

/** In one fresh checkout, with `files` laid over it. */
export function runTargets(job: TaskJob, targets: Target[], files: FileWrite[], label: string): Promise<Ran[]> {
  return withFiles(job, files, async (session) => {
    await job.report(`${job.unit.id}: running ${listOf(targets)} ${label}`);
    const setUp = await session.setUp();
    if (setUp && setUp.exitCode !== 0)
      return targets.map(({ file }) => failedWith(file, whySetUpFailed(setUp), setUp.id, "cannot_run"));
    const runs: Ran[] = [];
    for (const { file, suite } of targets) {
      const { outcome, result } = await runSuite(session, suite, [file]);
      const altered = outcome.verdict === "passed" && (await alteredFile(session, files));
      const message = `The commands changed ${altered}, so the work was not what they tested.`;
      runs.push(altered ? failedWith(file, message, result.id, "interrupted") : { ...outcome, file, logId: result.id });
    }
    return runs;
  });
}

export function whyNot({ file, verdict, failures }: Ran): string {
  const shown = failures.slice(0, FAILURES_SHOWN).map(({ name, message }) => (name ? `${name}: ${message}` : message));
  const what = {
    failed: "fails",
    no_tests: "runs no test",
    interrupted: "gave no verdict",
    cannot_run: "cannot be run",
  };
  return [`${file} ${verdict === "passed" ? "passes" : what[verdict]}.`, ...shown].join("\n");
}
