import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { importCommits } from "@/lib/adapters/git/import";
import { git } from "@/lib/adapters/git/run";
import { addAgent } from "../agents/settings";
import { enableCommands } from "../commands/settings";
import { type Context, type Runtime, requireOwner, SYSTEM, type WorkspaceContext, workspaceUrl } from "../context";
import { scanCode } from "../harness/scan/run";
import { matchTests } from "../identity/match-tests";
import { refreshLedger } from "../ledger/refresh";
import { runScan } from "../scan/run-scan";
import { createWorkspace, DEMO_SLUG } from "../workspaces/connect";
import { enterWorkspace } from "../workspaces/enter";
import { demoFolder, removeWorkspace } from "../workspaces/remove";
import { CODE_REPOSITORY, codeHistory, storeCiHistory } from "./code";
import { eraStart, orchestrationCommit } from "./orchestration";
import { ERAS } from "./product";
import { quarantineDemoTest } from "./quarantine";
import { pushRepairsBranch } from "./repairs/branch";
import { specsCommits } from "./specs";
import { type AddCommits, storeWalletRuns, WALLET_REPOSITORY, walletSetUp, writeWalletHistory } from "./wallet";
import { auditWallet, pushWalletBranch } from "./wallet/audits";
import { DEMO_AGENT } from "./wallet/gift-cards/agent";

const OFFERED = { key: "demo offered", value: "yes" };
const REPOSITORIES = [
  { role: "specs", folder: "specs", name: "larkspur/specs" },
  { role: "orchestration", folder: "orchestration", name: "larkspur/orchestration" },
  { role: "code", folder: "code", name: CODE_REPOSITORY },
  { role: "code", folder: "wallet", name: WALLET_REPOSITORY },
] as const;
const AUTHOR = { name: "Larkspur team", email: "team@larkspur.example" };

async function createRepository(gitDir: string): Promise<AddCommits> {
  await mkdir(gitDir, { recursive: true });
  await git(["init", "--bare", "--quiet", "--template=", "--initial-branch=main"], { cwd: gitDir });
  let isNew = true;
  return async (commits) => {
    await importCommits(
      gitDir,
      { branch: "main", isNew },
      commits.map((commit) => ({ ...commit, author: AUTHOR })),
    );
    isNew = false;
  };
}

/** Writes the history an era at a time and scans after each, so that even the trends are the engines' own results. */
async function buildDemo(ctx: Context): Promise<WorkspaceContext> {
  const now = ctx.now();
  const locationOf = (folder: string): string => join(demoFolder(ctx), `${folder}.git`);
  await rm(demoFolder(ctx), { recursive: true, force: true });
  const [commitSpecs, commitOrchestration, commitCode, commitWallet] = [
    await createRepository(locationOf("specs")),
    await createRepository(locationOf("orchestration")),
    await createRepository(locationOf("code")),
    await createRepository(locationOf("wallet")),
  ];
  await Promise.all([commitCode(codeHistory(now)), writeWalletHistory(locationOf("wallet"), commitWallet, now)]);
  await Promise.all([
    pushWalletBranch(locationOf("wallet"), { author: AUTHOR, date: new Date(now.getTime() - 1000) }),
    // As the newest branch, it is the one that a new verification offers.
    pushRepairsBranch(locationOf("wallet"), { author: AUTHOR, date: now }),
  ]);

  const repositories = REPOSITORIES.map(({ role, folder, name }) => ({
    role,
    location: locationOf(folder),
    name,
    defaultBranch: "main",
    forge: "local",
    sealedCredential: null,
  }));
  const inside = await createWorkspace(
    { ...ctx, now: () => eraStart(0, now) },
    { slug: DEMO_SLUG, name: "Larkspur", isDemo: true },
    repositories,
  );
  const issueUrlOf = (issue: number): string => `${workspaceUrl(inside)}/issues/${CODE_REPOSITORY}/${issue}`;

  for (let era = 0; era < ERAS; era++) {
    const date = eraStart(era, now);
    await Promise.all([
      commitOrchestration([{ ...orchestrationCommit(era, now, issueUrlOf), date }]),
      commitSpecs(specsCommits(era).map((commit) => ({ ...commit, date }))),
    ]);
    const clock = era === ERAS - 1 ? now : date;
    if (era === ERAS - 1) {
      await storeCiHistory({ ...inside, now: () => now }, locationOf("code"));
      await storeWalletRuns({ ...inside, now: () => now }, locationOf("wallet"));
    }
    const scan = await ctx.db.scan.create({
      data: { workspaceId: inside.workspace.id, status: "running", trigger: "push", createdAt: clock },
    });
    await runScan({ ...ctx, now: () => clock }, scan.id);
  }
  await matchTests(inside);
  await quarantineDemoTest(inside, now);
  await enableCommands(inside, CODE_REPOSITORY, { timeLimitMinutes: 1 });
  await enableCommands(inside, WALLET_REPOSITORY, { setUp: walletSetUp(), timeLimitMinutes: 5 });
  await addAgent(inside, DEMO_AGENT);
  await refreshLedger(inside);
  await scanCode(inside);
  await auditWallet({ ...inside, now: () => now });
  return inside;
}

/** Makes the demo afresh. Its members keep their roles. */
export async function resetDemo(ctx: Context): Promise<{ slug: string }> {
  requireOwner(ctx);
  // Holding the tick's lock keeps polling away from a history that is still being written.
  return ctx.locks.withLock("tick", async () => {
    const old = await ctx.db.workspace.findUnique({ where: { slug: DEMO_SLUG }, include: { memberships: true } });
    if (old) await removeWorkspace(await enterWorkspace(ctx, DEMO_SLUG));
    const { workspace } = await buildDemo(ctx);
    await ctx.db.membership.createMany({
      data: old?.memberships.map((membership) => ({ ...membership, workspaceId: workspace.id })) ?? [],
    });
    await ctx.db.installationFact.createMany({ data: [OFFERED], skipDuplicates: true });
    return { slug: DEMO_SLUG };
  });
}

/** Adds the demo once, so that removing it lasts. */
export function offerDemo(runtime: Runtime): Promise<void> {
  return runtime.locks.withLock("demo", async () => {
    if ((await runtime.db.installationFact.count({ where: OFFERED })) === 0)
      await resetDemo({ ...runtime, actor: SYSTEM });
  });
}
