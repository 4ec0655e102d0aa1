import type { Repository, Verification } from "@/lib/adapters/database/client";
import type { CycleState } from "@/lib/engines/verification/model";
import { withCommands } from "../../commands/run";
import type { CommandSettings } from "../../commands/settings";
import type { WorkspaceContext } from "../../context";
import { ServiceError } from "../../errors";
import { fetchDefaultBranch, mirrorOf } from "../../workspaces/repositories";
import { requireCommit } from "../../workspaces/require-commit";
import type { Programs } from "../agents";
import type { CycleHost } from "../cycle/host";
import { storeEvidence } from "../evidence";

/** A verification in the hands of a worker. */
export interface Work {
  ctx: WorkspaceContext;
  held: Verification;
  repository: Repository;
  signal: AbortSignal;
  /** Throws if it was cancelled, or has passed to another worker. */
  save(state: CycleState): Promise<void>;
}

function branchOf({ ctx, held, repository, signal }: Work): Pick<CycleHost, "branchTip" | "moveBranch"> {
  const mirror = mirrorOf(ctx, repository);
  const branch = held.cycleBranch;
  return {
    async branchTip() {
      await fetchDefaultBranch(ctx, repository);
      return mirror.head(branch);
    },
    async moveBranch(from, commit) {
      signal.throwIfAborted();
      const expected = (await mirror.head(branch)) ? from : null;
      const result = await mirror.push({ commit, branch, expected });
      if (!result.pushed) throw new ServiceError("blocked", `The push of ${branch} was refused: ${result.cause}`);
    },
  };
}

export function serverHost(work: Work, { setUp, folder }: CommandSettings, programs: Programs): CycleHost {
  const { ctx, held, repository, signal, save } = work;
  const { id: verificationId, approvedBy } = held;
  const { gitDir } = mirrorOf(ctx, repository);
  return {
    ...{ ...branchOf(work), ...programs, setUp, folder, save, now: ctx.now, hasJudge: true },
    signal: AbortSignal.any([signal, ctx.closing]),
    gitDir,
    findFlags: (base, head) => ctx.engines.run("flagsWithin", { gitDir, base, head }, { signal }),
    async withBench(commit, use) {
      await requireCommit(ctx, { repository, commit });
      return withCommands(ctx, { repository, commit, approvedBy, signal }, use);
    },
    async writeEvidence({ path }, content) {
      signal.throwIfAborted();
      await storeEvidence(ctx, verificationId, path, Buffer.from(content));
    },
    readEvidence: async ({ path }) =>
      (await ctx.db.evidence.findFirst({ where: { verificationId, path } }))?.content ?? null,
  };
}
