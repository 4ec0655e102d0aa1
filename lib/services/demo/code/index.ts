import { listCommits } from "@/lib/adapters/git/history";
import type { ImportedCommit } from "@/lib/adapters/git/import";
import { DAY_MS, HOUR_MS } from "@/lib/formats/time";
import type { WorkspaceContext } from "../../context";
import { writeResults } from "../../results/store";
import { codeCommits, DAYS } from "./commits";
import { runsOn } from "./runs";

export const CODE_REPOSITORY = "larkspur/api";

const committedAt = (day: number, now: Date): number => now.getTime() - day * DAY_MS - HOUR_MS;
const RUN_MS = 10 * 60_000;

export function codeHistory(now: Date): Omit<ImportedCommit, "author">[] {
  return codeCommits().map((commit, index) => ({ ...commit, date: new Date(committedAt(DAYS[index] ?? 0, now)) }));
}

/** Stores what CI reported for each commit of `codeHistory`. */
export async function storeCiHistory(ctx: WorkspaceContext, gitDir: string): Promise<void> {
  const commits = await listCommits(gitDir, "--reverse", "main");
  await writeResults(ctx, async ({ add }) => {
    for (const [index, day] of DAYS.entries()) {
      const run = {
        source: "upload",
        repository: CODE_REPOSITORY,
        commit: commits[index]?.commit ?? null,
        branch: "main",
        build: "",
      } as const;
      for (const [position, { job, attempt, ...shard }] of runsOn(day).entries()) {
        const startedAt = new Date(committedAt(day, ctx.now()) + (position + 1) * RUN_MS);
        await add({ ...run, job, attempt }, { ...shard, startedAt });
      }
    }
  });
}
