import type { Setback } from "@/lib/engines/dispatch/model";
import type { Told } from "@/lib/engines/dispatch/notes";
import { filesForRed, type ProofFiles, proofFilesOf } from "@/lib/engines/dispatch/tasks";
import { fingerprint } from "@/lib/engines/fingerprint";
import { suitesFor } from "@/lib/engines/harness/apply/suites";
import { commandLineOf } from "@/lib/formats/command-line";
import { commandSettingsOf } from "../commands/settings";
import { projectAt } from "../commands/suites";
import { ServiceError } from "../errors";
import { allowedFiles, changeOf, previewOf } from "./draft";
import { listOf, type Ran, runTargets, type Target, whyNot } from "./run-tests";
import type { TaskJob } from "./store";

const missed = (cause: Setback["cause"], message: string, logId: string | null = null): Told => ({
  type: "missed",
  setback: { cause, message, logId },
});

function proofFiles(job: TaskJob): ProofFiles {
  const present = allowedFiles(job).flatMap(({ path, content }) => (content === null ? [] : path));
  return proofFilesOf(job.brief.tests, present);
}

/** A command for each file, so that none passes or fails on another's account. Only those in `needed` must have one. */
async function targetsFor(job: TaskJob, files: string[], needed: string[]): Promise<Target[] | Told> {
  const settings = await commandSettingsOf(job.ctx, job.repository.name);
  const project = await projectAt(await previewOf(job.head, changeOf(job)), files, settings);
  const targets: Target[] = [];
  for (const file of files) {
    if (!project.paths.includes(file)) return missed("no_test", `The plan needs ${file}, and there is no such file.`);
    const [suite] = suitesFor({ files: [file], isWide: false }, [], project).suites;
    if (!suite && needed.includes(file)) {
      const advice = "An admin can name a test command in Settings → Commands.";
      throw new ServiceError("blocked", `Winnow cannot tell what runs ${file}. ${advice}`);
    }
    if (!suite) continue;
    const { clearance, command, runner } = suite;
    // Without the file, so that one answer serves every task.
    const line = commandLineOf(command ?? runner?.command ?? []);
    if (clearance.verdict === "never")
      throw new ServiceError("blocked", `Winnow never runs "${suite.line}", because ${clearance.reason}.`);
    if (clearance.verdict === "confirm" && !job.checkpoint.progress.allowed.includes(line))
      return { type: "asked", question: { kind: "command", line, reason: clearance.reason } };
    targets.push({ file, suite });
  }
  return targets;
}

const cannotRun = (ran: Ran): ServiceError =>
  new ServiceError("blocked", `${whyNot(ran)} Check the set-up command and the test runner, in Settings → Commands.`);

/** A file that only fails to load without the work would do so whatever it held, so it must be seen to check something. */
async function hollowAmong(job: TaskJob, runs: Ran[]): Promise<Ran[]> {
  const unchecked = runs.filter(({ failures }) => !failures.some(({ isAssertion }) => isAssertion));
  if (unchecked.length === 0) return [];
  const input = { ref: await previewOf(job.head, changeOf(job)), paths: unchecked.map(({ file }) => file) };
  const hollow = await job.ctx.engines.run("findHollowFiles", input, { signal: job.signal });
  return unchecked.filter(({ file }) => hollow.includes(file));
}

/** Runs the task's new tests, as they now stand, with their helpers and without the work. */
export async function seeRed(job: TaskJob): Promise<Told> {
  const { fresh } = proofFiles(job);
  if (fresh.length === 0) return missed("no_test", "The plan needs a new test, and no test file was written.");
  const { draft } = job.checkpoint;
  const stamp = fingerprint(fresh.map((file) => [file, draft.files.find(({ path }) => path === file)?.content]));
  if (draft.seenRed === stamp) return { type: "red", summary: "The new tests are unchanged since they failed." };
  const targets = await targetsFor(job, fresh, fresh);
  if (!Array.isArray(targets)) return targets;

  const change = changeOf(job);
  const needed = filesForRed(
    fresh,
    change.map(({ path }) => path),
  );
  const tests = change.filter(({ path }) => needed.includes(path));
  const runs = await runTargets(job, targets, tests, "without the work");
  const passing = runs.filter(({ verdict }) => verdict === "passed");
  if (passing[0]) {
    const message = `Nothing in ${listOf(passing)} fails without the work, so it does not show that the work was needed.`;
    return { type: "failed", setback: { cause: "passed_before", message, logId: passing[0].logId } };
  }
  const unclear = runs.find(({ verdict }) => verdict === "no_tests" || verdict === "interrupted");
  if (unclear) return missed("no_test", `Without the work, ${whyNot(unclear)}`, unclear.logId);
  // A project's first task may bring its runner. If that is not why, the server is at fault.
  if (runs.some(({ verdict }) => verdict === "cannot_run")) {
    const stuck = (await runTargets(job, targets, change, "with the work")).find((ran) => ran.verdict === "cannot_run");
    if (stuck) throw cannotRun(stuck);
  }
  const hollow = await hollowAmong(job, runs);
  if (hollow[0]) {
    const message = `No test in ${listOf(hollow)} checks a result, so failing without the work shows only that it loads it.`;
    return missed("no_test", message, hollow[0].logId);
  }
  draft.seenRed = stamp;
  return { type: "red", summary: `Without the work, ${runs.map(whyNot).join("\n")}`, logId: runs[0]?.logId };
}

export async function seeGreen(job: TaskJob): Promise<Told> {
  const { fresh, all } = proofFiles(job);
  const targets = await targetsFor(job, all, fresh);
  if (!Array.isArray(targets)) return targets;
  const runs = targets.length > 0 ? await runTargets(job, targets, changeOf(job), "with the work") : [];
  const broken = runs.filter(({ verdict }) => verdict !== "passed");
  const [first] = broken;
  // A set-up that fails may be the work's doing, so that goes to a repair.
  if (first?.verdict === "cannot_run" && first.failures.length === 0) throw cannotRun(first);
  if (first) return missed("still_red", broken.map(whyNot).join("\n"), first.logId);
  const unrun = all.filter((file) => !targets.some((target) => target.file === file));
  const said = [
    ...runs.map(whyNot),
    ...unrun.map((file) => `Winnow cannot tell what runs ${file}, so it was not run.`),
  ];
  return { type: "green", summary: said.join(" ") || "The plan names no test file to run.", logId: runs[0]?.logId };
}
