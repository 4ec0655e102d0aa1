import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { afterAll, expect, test } from "vitest";
import { startGitHubDouble } from "@/testing/github-double";
import { expectPassDeliveredOnce, openHostedShop } from "@/testing/hosted-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { startPostgres } from "@/testing/postgres";

const postgres = await startPostgres();
afterAll(() => postgres.remove());
const databaseUrl = postgres.createDatabase();
const winnow = await installationForFile({ databaseUrl });
const { db, secret, publicUrl } = winnow.runtime;

/** Holds a worker at the moment when it has done a step and is about to record that, once for each step. */
const HOLD_AFTER_EACH_STEP = `
  CREATE TABLE killed_after (step text);
  CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF NOT EXISTS (SELECT FROM killed_after WHERE step = OLD.type || ' ' || OLD.step) THEN PERFORM pg_sleep(60); END IF;
    RETURN NEW;
  END $$;
  CREATE TRIGGER hold BEFORE UPDATE ON "Operation" FOR EACH ROW
    WHEN (cardinality(NEW."doneSteps") > coalesce(cardinality(OLD."doneSteps"), 0)) EXECUTE FUNCTION hold()`;

test("a worker that is killed after each step, and after each write within a step, delivers and emits once", async ({
  onTestFinished,
}) => {
  const github = await startGitHubDouble();
  const shop = await openHostedShop(winnow, github);
  await db.$executeRawUnsafe(HOLD_AFTER_EACH_STEP);

  let worker = null;
  const start = () => {
    const args = [
      // It is killed before optimising anything would pay.
      "--liftoff-only",
      "--no-opt",
      "dist/cli.js",
      "worker",
      "--public-url",
      publicUrl,
      "--data-dir",
      join(winnow.folder, "worker"),
      "--poll",
      "1",
    ];
    worker ??= execa("node", args, { env: { DATABASE_URL: databaseUrl, WINNOW_SECRET: secret }, reject: false });
    expect(worker.exitCode, "The worker stopped by itself").toBeNull();
  };
  async function kill() {
    const dying = worker;
    dying?.kill("SIGKILL");
    await dying;
    if (worker === dying) worker = null;
  }
  onTestFinished(() => kill().then(github.stop));

  const writes = [];
  github.fault({
    when: ({ kind, method }) => kind === "push" || (kind === "api" && method !== "GET"),
    times: 1000,
    async after({ line, body, kind }) {
      // A commit status is the one write that is made again without a look.
      const write = `${line} ${kind === "push" ? writes.length : body}`;
      if (writes.includes(write)) return;
      writes.push(write);
      await kill();
    },
  });

  await expectPassDeliveredOnce(shop, async (condition) => {
    while (!(await condition())) {
      const [held] = await db.$queryRaw`SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'`;
      if (held) {
        await kill();
        await db.$executeRaw`SELECT pg_terminate_backend(${held.pid}::int, 5000)`;
        await db.$executeRaw`INSERT INTO killed_after SELECT type || ' ' || step FROM "Operation" WHERE status = 'running'`;
      }
      start();
      await sleep(300);
    }
  });

  expect((await db.$queryRaw`SELECT step FROM killed_after`).map(({ step }) => step)).toEqual([
    "draft gather",
    "draft label state:in-progress",
    "draft task_started",
    "deliver push",
    "deliver pull_request",
    "deliver label state:in-review",
    "deliver task_completed",
    "emit emit",
  ]);
  expect(writes.length).toBeGreaterThanOrEqual(10);
}, 600_000);
