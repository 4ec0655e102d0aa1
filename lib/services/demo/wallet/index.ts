import { join } from "node:path";
import { quote } from "shell-quote";
import { listCommits } from "@/lib/adapters/git/history";
import type { ImportedCommit } from "@/lib/adapters/git/import";
import { git } from "@/lib/adapters/git/run";
import { packageRoot } from "@/lib/adapters/package-root";
import { DAY_MS, HOUR_MS } from "@/lib/formats/time";
import type { WorkspaceContext } from "../../context";
import { writeResults } from "../../results/store";
import { FAMILY_COMMITS } from "./family";
import { DAY_PASSES } from "./family/code";
import { AGENT_FILES } from "./gift-cards/agent";
import { planFiles } from "./gift-cards/plan";
import { commitOn, DAYS, resultsOn } from "./history";

export const WALLET_REPOSITORY = "larkspur/wallet";

const committedAt = (day: number, now: Date): number => now.getTime() - day * DAY_MS - 4 * HOUR_MS;

export type AddCommits = (commits: Omit<ImportedCommit, "author">[]) => Promise<void>;

/** In two parts, since the gift cards' plan names the commit that it was made at. */
export async function writeWalletHistory(gitDir: string, addCommits: AddCommits, now: Date): Promise<void> {
  const yesterday = (hour: number): Date => new Date(committedAt(1, now) + hour * HOUR_MS);
  await addCommits([
    ...DAYS.map((day) => ({ ...commitOn(day), date: new Date(committedAt(day, now)) })),
    { message: "Sell day passes", files: DAY_PASSES, date: yesterday(0) },
  ]);
  const head = (await git(["rev-parse", "main"], { cwd: gitDir })).trim();
  const planned = { message: "Plan gift cards", files: { ...planFiles(head), ...AGENT_FILES } };
  await addCommits([planned, ...FAMILY_COMMITS].map((commit, hour) => ({ ...commit, date: yesterday(hour + 1) })));
}

/** Links each package, and not their folder, so that what Vitest caches stays in the checkout. */
export const walletSetUp = (): string => `modules=${quote([join(packageRoot(), "node_modules")])}
if [ -d "$modules/vitest" ] && [ -d "$modules/@stryker-mutator/vitest-runner" ]; then
  mkdir -p node_modules
  ln -sf "$modules/vitest" "$modules/@stryker-mutator" "$modules/.bin" node_modules
else
  npm install --no-package-lock --no-audit --no-fund
fi`;

/** Stores what CI reported for the commit of each of the `DAYS`. */
export async function storeWalletRuns(ctx: WorkspaceContext, gitDir: string): Promise<void> {
  const commits = await listCommits(gitDir, "--reverse", "main");
  const run = { source: "upload", repository: WALLET_REPOSITORY, branch: "main", build: "", job: "wallet" } as const;
  await writeResults(ctx, async ({ add }) => {
    for (const [index, day] of DAYS.entries()) {
      const startedAt = new Date(committedAt(day, ctx.now()) + HOUR_MS);
      await add({ ...run, commit: commits[index]?.commit ?? null, attempt: 1 }, { results: resultsOn(day), startedAt });
    }
  });
}
