import { randomInt } from "node:crypto";
import { type Diagnosis, type Prisma, type Repository, storableText } from "@/lib/adapters/database/client";
import { whySetUpFailed } from "@/lib/engines/checks/failure";
import type { BisectPlan, BisectStep, CommitVerdict } from "@/lib/engines/diagnosis/bisect";
import { PHASES, type Phase, type Tally } from "@/lib/engines/diagnosis/phases";
import type { KnownTest } from "@/lib/engines/health/history";
import type { CommandSession } from "../commands/run";
import type { WorkspaceContext } from "../context";
import type { Attempt, RunAttempt } from "./attempt";
import type { TestPlan } from "./plan";

export type DiagnosisStatus = "queued" | "running" | "needs_approval" | "done" | "failed" | "cancelled";

export interface Bisection {
  /** By commit. */
  verdicts: Record<string, CommitVerdict>;
  result?: Omit<Exclude<BisectStep, { next: string }>, "suspects"> & {
    plan: BisectPlan;
    suspects: { commit: string; subject: string; author: string }[];
    suspectCount: number;
  };
}

/** A diagnosis in the hands of a worker. */
export interface Work {
  ctx: WorkspaceContext;
  diagnosis: Diagnosis;
  repository: Repository;
  /** The test, then its former names. */
  names: [KnownTest, ...KnownTest[]];
  signal: AbortSignal;
  /** Throws if the diagnosis was cancelled, or has passed to another worker. */
  save(changes: Prisma.DiagnosisUpdateManyMutationInput): Promise<void>;
}

async function record({ ctx, diagnosis }: Work, phase: Phase | "set_up", attempt: Attempt): Promise<void> {
  const message = attempt.message && storableText(attempt.message);
  await ctx.db.diagnosisAttempt.create({
    data: { ...attempt, message, phase, diagnosisId: diagnosis.id, isBisecting: diagnosis.bisection !== null },
  });
}

/** Returns why it failed, or null. */
export async function trySetUp(work: Work, session: CommandSession): Promise<string | null> {
  const result = await session.setUp();
  if (!result) return null;
  const outcome = result.exitCode === 0 ? "passed" : result.ending === "timed_out" ? "timed_out" : "failed";
  await record(work, "set_up", { outcome, message: null, seed: null, commandRunId: result.id });
  return outcome === "passed" ? null : whySetUpFailed(result);
}

/** One attempt, or as many as the phase runs at once. */
export async function runRound(work: Work, plan: TestPlan, attempt: RunAttempt, phase: Phase): Promise<Attempt[]> {
  const length = plan.runner.parallel ? 1 : PHASES[phase].atOnce;
  const round = await Promise.all(Array.from({ length }, () => attempt(phase, randomInt(1, 1_000_000))));
  for (const one of round) await record(work, phase, one);
  return round;
}

/** Two attempts without a result, and none with one: more would only cost time. */
export const isFruitless = ({ passed, failed, undecided }: Tally): boolean => passed + failed === 0 && undecided >= 2;
