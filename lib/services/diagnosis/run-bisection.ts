import { fromJson, toJson } from "@/lib/adapters/database/client";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { listCommits } from "@/lib/adapters/git/history";
import { type BisectPlan, type CommitVerdict, nextStep, planBisection } from "@/lib/engines/diagnosis/bisect";
import { talliesOf, tallyOf } from "@/lib/engines/diagnosis/phases";
import { shortCommit } from "@/lib/formats/ids";
import { plural } from "@/lib/formats/text";
import { withCommands } from "../commands/run";
import { commandSettingsOf } from "../commands/settings";
import { found, isServiceError } from "../errors";
import { type Attempt, prepareAttempts } from "./attempt";
import { planAt } from "./plan";
import { phaseAttempts } from "./run-phases";
import { type Bisection, isFruitless, runRound, trySetUp, type Work } from "./work";

const MOST_COMMITS = 1000;
const MOST_SUSPECTS_KEPT = 10;

async function verdictAt(work: Work, ref: CommitRef, { phase, repeats }: BisectPlan): Promise<CommitVerdict> {
  const { ctx, repository, diagnosis, signal } = work;
  const doing = `Bisecting at ${shortCommit(ref.commit)}`;
  await work.save({ progress: `${doing}: setting up` });
  const plan = await planAt(ref, work.names, await commandSettingsOf(ctx, repository.name)).catch((error: unknown) => {
    if (isServiceError(error)) return "untestable" as const;
    throw error;
  });
  if (!plan || plan === "untestable") return plan ?? "absent";

  // A test that is written there and does not run may be skipped, or in a file that cannot load.
  const isWritten = plan.subject.source.includes((plan.subject.place ?? plan.subject).title);
  const request = { repository, commit: ref.commit, approvedBy: diagnosis.approvedBy, signal };
  return withCommands(ctx, request, async (session) => {
    if (await trySetUp(work, session)) return "untestable";
    const attempt = await prepareAttempts(session, plan);
    for (const made: Attempt[] = []; ; made.push(...(await runRound(work, plan, attempt, phase)))) {
      const tally = tallyOf(made);
      if (tally.failed > 0) return "fails";
      if (tally.passed >= repeats) return "clean";
      if (isFruitless(tally) && !isWritten && made.every(({ outcome }) => outcome === "not_run")) return "absent";
      if (isFruitless(tally) || tally.undecided > repeats) return "untestable";
      await work.save({ progress: `${doing}: attempt ${tally.passed + 1} of up to ${repeats}` });
    }
  });
}

/** Along first parents, going on from the verdicts that are already recorded. Returns what it found. */
export async function runBisection(work: Work, { gitDir, commit: start }: CommitRef): Promise<string> {
  const history = await listCommits(gitDir, "--first-parent", `--max-count=${MOST_COMMITS}`, start);
  const commits = history.map(({ commit }) => commit);
  const plan = found(planBisection(talliesOf(await phaseAttempts(work)), commits.length), "A failure to bisect for");
  const { verdicts } = fromJson<Bisection>(work.diagnosis.bisection);

  let step = nextStep(commits, verdicts, plan);
  for (; "next" in step; step = nextStep(commits, verdicts, plan)) {
    verdicts[step.next] = await verdictAt(work, { gitDir, commit: step.next }, plan);
    await work.save({ bisection: toJson({ verdicts }) });
  }
  const wanted = step.suspects.slice(0, MOST_SUSPECTS_KEPT);
  const suspects = history
    .filter(({ commit }) => wanted.includes(commit))
    .map(({ commit, subject, author }) => ({ commit, subject, author }));
  const bisection: Bisection = { verdicts, result: { ...step, plan, suspects, suspectCount: step.suspects.length } };
  await work.save({ bisection: toJson(bisection) });
  if (!step.before) return "No commit without the failure was found.";
  return `It came with ${wanted.length === 1 ? shortCommit(wanted[0] ?? "") : `one of ${plural(step.suspects.length, "commit")}`}.`;
}
