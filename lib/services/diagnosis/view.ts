import { type CommandRun, type Diagnosis, type DiagnosisAttempt, fromJson } from "@/lib/adapters/database/client";
import { uniqueBy } from "@/lib/engines/collections";
import { RUNNERS } from "@/lib/engines/diagnosis/detect";
import { type Finding, findingOf, type Tallies, talliesOf } from "@/lib/engines/diagnosis/phases";
import { type Suggestion, suggestCause } from "@/lib/engines/diagnosis/suggest";
import type { KnownTest } from "@/lib/engines/health/history";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";
import { requireTest } from "../results/catalogue";
import { latestCauses, type PickedCause } from "./causes";
import { MOST_AT_ONCE } from "./start";
import { canBisect, requireDiagnosis } from "./steer";
import { diagnosisBlock, namesOf } from "./subject";
import type { Bisection, DiagnosisStatus } from "./work";

export type CommandView = CommandRun;

export interface AttemptView extends DiagnosisAttempt {
  commandRun: Pick<CommandRun, "commit" | "durationMs">;
}

export interface DiagnosisView
  extends Pick<Diagnosis, "id" | "progress" | "error" | "commit" | "flakedIn" | "createdBy" | "createdAt"> {
  status: DiagnosisStatus;
  isActive: boolean;
  runner: { name: string; groupName: string; hasParallelMode: boolean; caveat?: string } | null;
  /** Oldest first, with set-up and those of the bisection. */
  attempts: AttemptView[];
  tallies: Tallies;
  /** Once every phase has run. */
  finding: Finding | null;
  bisection: Bisection | null;
  canBisect: boolean;
}

export interface TestDiagnoses {
  test: KnownTest;
  /** Why this person cannot start one. */
  blockedBy: string | null;
  latest: DiagnosisView | null;
  earlier: Pick<Diagnosis, "id" | "createdAt">[];
  suggestion: Suggestion | null;
  picked: PickedCause | null;
}

const MOST_EARLIER = 5;
const MOST_MESSAGES = 50;

async function viewOf({ db }: WorkspaceContext, diagnosis: Diagnosis): Promise<DiagnosisView> {
  const { id, progress, error, commit, flakedIn, createdBy, createdAt } = diagnosis;
  const attempts = await db.diagnosisAttempt.findMany({
    where: { diagnosisId: id },
    include: { commandRun: { select: { commit: true, durationMs: true } } },
    orderBy: { id: "asc" },
  });
  const inPhases = attempts.filter(({ isBisecting }) => !isBisecting);
  const [tallies, bisection] = [talliesOf(inPhases), fromJson<Bisection | null>(diagnosis.bisection)];
  const runner = RUNNERS.find(({ name }) => name === diagnosis.runner);
  return {
    ...{ id, progress, error, commit, flakedIn, createdBy, createdAt, attempts, tallies, bisection },
    status: diagnosis.status as DiagnosisStatus,
    isActive: diagnosis.activeTest !== null,
    runner: runner
      ? {
          name: runner.name,
          groupName: runner.groupName,
          caveat: runner.caveat,
          hasParallelMode: !!runner.parallel,
        }
      : null,
    finding: diagnosis.status === "done" || bisection ? findingOf(tallies) : null,
    canBisect: canBisect(diagnosis, inPhases),
  };
}

export async function getTestDiagnoses(ctx: WorkspaceContext, id: number | string): Promise<TestDiagnoses> {
  authorize(ctx, "read");
  const names = await namesOf(ctx, id);
  const [test] = names;
  const where = { workspaceId: ctx.workspace.id, test: { in: names.map((name) => name.id) } };
  const [first, ...earlier] = await ctx.db.diagnosis.findMany({
    where,
    orderBy: [{ activeTest: { sort: "asc", nulls: "last" } }, { id: "desc" }],
    take: 1 + MOST_EARLIER,
  });
  const latest = first ? await viewOf(ctx, first) : null;
  const inCi = await ctx.db.failure.findMany({
    where,
    select: { message: true },
    orderBy: { run: { startedAt: "desc" } },
    take: MOST_MESSAGES,
  });
  const here = latest?.attempts.filter(({ outcome, isBisecting }) => outcome === "failed" && !isBisecting) ?? [];
  const messages = [...here, ...inCi].flatMap(({ message }) => message || []);
  return {
    test,
    blockedBy: await diagnosisBlock(ctx, test),
    latest,
    earlier: earlier.map((row) => ({ id: row.id, createdAt: row.createdAt })),
    suggestion: suggestCause(messages, latest?.finding ?? null),
    picked: (await latestCauses(ctx)).get(test.id) ?? null,
  };
}

export async function getDiagnosis(ctx: WorkspaceContext, id: string): Promise<DiagnosisView & { test: KnownTest }> {
  authorize(ctx, "read");
  const diagnosis = await requireDiagnosis(ctx, id);
  return { ...(await viewOf(ctx, diagnosis)), test: await requireTest(ctx, diagnosis.test) };
}

export async function getAttemptCommand(ctx: WorkspaceContext, attempt: string): Promise<CommandView> {
  authorize(ctx, "read");
  const where = { workspaceId: ctx.workspace.id, attempts: { some: { id: asKey(attempt) } } };
  return found(await ctx.db.commandRun.findFirst({ where }), "That attempt");
}

export async function listTestDiagnoses(ctx: WorkspaceContext, ids: string[]): Promise<TestDiagnoses[]> {
  authorize(ctx, "read");
  const wanted = ids.slice(0, MOST_AT_ONCE);
  return uniqueBy(await Promise.all(wanted.map((id) => getTestDiagnoses(ctx, id))), ({ test }) => test.id);
}
