import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { findingOf, PHASE_NAMES, PHASES, talliesOf, tallyOf } from "@/lib/engines/diagnosis/phases";
import { shortCommit } from "@/lib/formats/ids";
import { withCommands } from "../commands/run";
import { commandSettingsOf } from "../commands/settings";
import { ServiceError } from "../errors";
import { prepareAttempts } from "./attempt";
import { planAt } from "./plan";
import { isFruitless, runRound, trySetUp, type Work } from "./work";

export const phaseAttempts = ({
  ctx,
  diagnosis,
}: Pick<Work, "ctx" | "diagnosis">): Promise<{ phase: string; outcome: string }[]> =>
  ctx.db.diagnosisAttempt.findMany({
    where: { diagnosisId: diagnosis.id, isBisecting: false },
    select: { phase: true, outcome: true },
  });

/** Goes on from the attempts that are already recorded. Returns what they show. */
export async function runPhases(work: Work, ref: CommitRef): Promise<string> {
  const { ctx, repository, diagnosis, signal } = work;
  const plan = await planAt(ref, work.names, await commandSettingsOf(ctx, repository.name));
  if (!plan) throw new ServiceError("blocked", `No file of commit ${shortCommit(ref.commit)} has this test.`);
  await work.save({ runner: plan.runner.name, progress: "Setting up" });

  const request = { repository, commit: ref.commit, approvedBy: diagnosis.approvedBy, signal };
  await withCommands(ctx, request, async (session) => {
    const failure = await trySetUp(work, session);
    if (failure) throw new ServiceError("blocked", failure);
    const attempt = await prepareAttempts(session, plan);
    for (const phase of PHASE_NAMES) {
      const { label, attempts } = PHASES[phase];
      const made: { outcome: string }[] = (await phaseAttempts(work)).filter((one) => one.phase === phase);
      while (made.length < attempts && !isFruitless(tallyOf(made))) {
        await work.save({ progress: `${label}: attempt ${made.length + 1} of ${attempts}` });
        made.push(...(await runRound(work, plan, attempt, phase)));
      }
    }
  });
  const tallies = talliesOf(await phaseAttempts(work));
  const { text } = findingOf(tallies);
  if (Object.values(tallies).every(isFruitless)) throw new ServiceError("blocked", text);
  return text;
}
