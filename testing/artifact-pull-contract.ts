import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/formats/time";
import { ARTIFACTS_PER_JOB, runPull } from "@/lib/services/artifacts/pull";
import { pullNow, turnOffPull, turnOnPull } from "@/lib/services/artifacts/settings";
import { MOST_ARTIFACT_BYTES } from "@/lib/services/artifacts/take";
import { listPulls } from "@/lib/services/artifacts/view";
import { setSetting } from "@/lib/services/config/settings";
import { expireRuns } from "@/lib/services/results/retention";
import { connectWorkspace } from "@/lib/services/workspaces/connect";
import { enterWorkspace } from "@/lib/services/workspaces/enter";
import type { GitHubDouble } from "./github-double";
import type { Installation } from "./installation";
import { junitOf, zipOf } from "./reports";

const junit = (title: string): string => junitOf({ [title]: "." });
const report = (title = "adds"): Buffer => zipOf({ "junit.xml": junit(title) });

export function artifactPullContract(winnow: Installation, github: GitHubDouble): void {
  async function connect(name: string) {
    const from = winnow.repository({ "README.md": "" }).location;
    const { cloneUrl, hosted } = await github.createRepository(name, { private: true, from });
    const repositories = [{ role: "code", location: cloneUrl, forge: "github", credential: hosted.credential }];
    const { slug } = await connectWorkspace(winnow.owner, { name, repositories });
    const ctx = await enterWorkspace(winnow.owner, slug);
    const where = { workspaceId: ctx.workspace.id };
    await turnOnPull(ctx, { repository: name, pattern: "*test*, !*-binary" });
    const { id } = await ctx.db.artifactPull.findFirstOrThrow({ where });
    return {
      ctx,
      workflows: github.workflowsOf(name),
      ago: (ms: number) => ctx.now().getTime() - ms,
      runs: () => ctx.db.run.findMany({ where, orderBy: { startedAt: "asc" } }),
      async pull(afterMs = 60_000) {
        winnow.advanceClock(afterMs);
        const before = github.requests.length;
        await runPull(winnow.runtime, id);
        return { ...(await listPulls(ctx))[0], requests: github.requests.length - before };
      },
    };
  }

  test("shards join, a re-run is an attempt, a fork is not the default branch, and nothing is taken twice", async () => {
    const { ctx, workflows, ago, runs, pull } = await connect("shop/api");
    const run = workflows.addRun(ago(5 * HOUR_MS));
    workflows.addArtifact(run, "Tests-1", report());
    workflows.addArtifact(run, "tests-2", zipOf({ "a.xml": junit("sums"), "b.xml": junit("torn").slice(0, -9) }));
    workflows.addArtifact(run, "test-binary", report("unwanted"));
    workflows.addArtifact(run, "test-old", report("expired"), { isExpired: true });
    workflows.addArtifact(run, "test-shots", zipOf({ "a.png": "not a report" }));
    workflows.addArtifact(run, "test-videos", report("huge"), { size: MOST_ARTIFACT_BYTES + 1 });
    Object.assign(run, { attempts: [...run.attempts, ago(4 * HOUR_MS)], isCompleted: false });
    workflows.addArtifact(run, "tests-1", report());
    workflows.addArtifact(workflows.addRun(ago(3 * HOUR_MS), { isFromFork: true }), "tests", report());
    workflows.addArtifact(workflows.addRun(ago(2 * HOUR_MS), { event: "workflow_run" }), "tests", report());

    const { counts, notes } = await pull();
    expect(counts).toEqual({ taken: 4, skipped: 2, waiting: 1 });
    expect(Object.fromEntries(notes.map(({ name, note }) => [name, note]))).toEqual({
      "tests-2": expect.stringContaining("b.xml"),
      "test-shots": expect.stringContaining("no report"),
      "test-videos": expect.stringContaining("over the limit"),
    });
    run.isCompleted = true;
    await pull(HOUR_MS);
    const shared = { source: "github", commit: run.sha, branch: "", job: "CI", build: String(run.id) };
    expect(await runs()).toMatchObject([
      { ...shared, attempt: 1, total: 2, url: `${github.siteUrl}/shop/api/actions/runs/${run.id}/attempts/1` },
      { ...shared, attempt: 2, total: 1 },
      { branch: expect.stringMatching(/^.+:main$/) },
      { branch: "workflow_run:main" },
    ]);
    expect(await pull()).toMatchObject({ requests: 1, error: null });
    expect(github.requests.at(-1)?.headers).toHaveProperty("if-none-match");
    expect(await pull(1000)).toMatchObject({ requests: 0 });

    await setSetting(ctx, "results_retention_days", 7);
    winnow.advanceClock(9 * DAY_MS);
    await expireRuns(winnow.runtime, (await enterWorkspace(ctx, ctx.workspace.slug)).workspace);
    await turnOnPull(ctx, { repository: "shop/api", pattern: "tests*" });
    expect(await pull()).toMatchObject({ counts: { taken: 5, skipped: 0, waiting: 0 } });
    expect(await runs()).toEqual([]);
  });

  test("the back-fill goes newest first and a batch at a time, and a burst of new artifacts is not missed", async () => {
    const { workflows, ago, runs, pull } = await connect("shop/web");
    function addAmongOthers(age: number): void {
      const run = workflows.addRun(ago(age));
      // Most are too large, which saves this test their downloads.
      const isRead = age === DAY_MS || age === 2 * DAY_MS;
      workflows.addArtifact(run, "tests", report(), isRead ? {} : { size: MOST_ARTIFACT_BYTES + 1 });
      for (let count = 0; count < 35; count++) workflows.addArtifact(run, "build", Buffer.alloc(0));
    }
    for (let day = 18; day > 0; day--) addAmongOthers(day * DAY_MS);
    expect(await pull()).toMatchObject({ isListingOlder: true, counts: { taken: 2, skipped: 14 } });
    expect(await runs()).toMatchObject([{ number: 2 }, { number: 1 }]);
    for (let hour = ARTIFACTS_PER_JOB + 1; hour > 0; hour--) addAmongOthers(hour * HOUR_MS);
    expect(await pull()).toMatchObject({ counts: { skipped: 14 + ARTIFACTS_PER_JOB } });
    expect(await pull()).toMatchObject({ isListingOlder: false, counts: { taken: 2, skipped: 37, waiting: 0 } });
  });

  test("a missing permission is explained, a rate limit is waited for, and a broken download is given up", async () => {
    const { ctx, workflows, ago, runs, pull } = await connect("shop/app");
    workflows.addArtifact(workflows.addRun(ago(HOUR_MS)), "tests", report());
    workflows.isReadable = false;
    expect((await pull()).error).toContain("“Actions: read”");
    workflows.isReadable = true;
    await pullNow(ctx, "shop/app");
    github.fault({ when: /\/zip$/, rateLimit: { kind: "primary", seconds: 1800 } });
    expect(await pull(0)).toMatchObject({ error: expect.stringContaining("limiting"), notes: [] });
    expect(await pull(HOUR_MS / 4)).toMatchObject({ requests: 0 });

    const broken = github.fault({ when: /^GET \/storage/, times: 99, loseReply: "half" });
    for (let count = 0; count < 5; count++) await pull(DAY_MS);
    expect([broken.hits, await runs()]).toEqual([4, []]);
    expect((await pull()).notes).toMatchObject([{ status: "skipped", note: expect.not.stringContaining("signed") }]);
    github.clearFaults();

    const input = { repository: "shop/app", pattern: "*" };
    await expect(turnOnPull(await winnow.member(ctx, "reviewer"), input)).rejects.toThrow("admin role");
    await expect(turnOnPull(ctx, { ...input, repository: "shop/api" })).rejects.toThrow("not one of");
    await turnOnPull(ctx, input);
    await turnOffPull(ctx, "shop/app");
    expect(await pull()).toMatchObject({ requests: 0 });
    await turnOnPull(ctx, input);
    expect(await pull()).toMatchObject({ counts: { taken: 1 } });
  });
}
