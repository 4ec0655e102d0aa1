import { join } from "node:path";
import { expect } from "@playwright/test";
import { branchesOf, eventsOf, git } from "../support/git";
import { test } from "../support/postgres-fixtures";
import { BRANCH, button, decideAll, startPass, TASK } from "../support/review";
import { startProcess, startServer } from "../support/server";
import { createToken } from "../support/tokens";

const AT_ONCE = 20;

test("with two servers and two workers, twenty approvals and twenty emissions at once deliver once", async ({
  postgres,
  keep,
  pageOn,
}) => {
  const env = { DATABASE_URL: postgres.createDatabase(), WINNOW_SECRET: "one key for every process" };
  // They start together on an empty database, so they also race to migrate it. None shares a data folder.
  const [first, second] = await Promise.all(
    [["--demo"], []].map((flags) => keep(startServer(["--no-worker", ...flags], { env }))),
  );
  const startWorker = (name) =>
    keep(
      startProcess(["worker", "--public-url", first.url, "--data-dir", join(first.folder, name), "--poll", "2"], env),
    );
  const workers = await Promise.all(["one", "two"].map(startWorker));
  const [specs, orchestration] = ["specs", "orchestration"].map((role) => join(first.dataDir, `demo/${role}.git`));
  const spread = (send) =>
    Promise.all(Array.from({ length: AT_ONCE }, (_, index) => send((index % 2 ? second : first).url)));

  const page = await pageOn(first);
  const token = await createToken(page, ["emit"]);
  await startPass(page);
  await decideAll(page, "Accept");
  await expect(button(page, "Approve and open pull request")).toBeEnabled();

  // The button's own request is held back, and then sent many times over.
  await page.route("**/proposals/1*", (route) =>
    route.request().method() === "POST" ? route.abort() : route.continue(),
  );
  const [click] = await Promise.all([
    page.waitForRequest((request) => request.method() === "POST"),
    button(page, "Approve and open pull request").click(),
  ]);
  const headers = { "next-action": click.headers()["next-action"], "content-type": click.headers()["content-type"] };
  const replies = await spread(async (url) =>
    (await page.request.post(`${url}/w/demo/proposals/1`, { headers, data: click.postData() })).text(),
  );
  expect(replies.filter((reply) => reply.includes('"refusal":"This proposal is not in review."'))).toHaveLength(
    AT_ONCE - 1,
  );

  await page.getByRole("link", { name: "Go to pull request #2" }).click();
  await button(page, "Merge pull request").click();
  await expect(button(page, "Fire the event")).toBeVisible();
  const emissions = await spread(async (url) => {
    const request = {
      headers: { authorization: `Bearer ${token}` },
      data: { url: `${first.url}/w/demo/pulls/2` },
      timeout: 120_000,
    };
    return (await (await page.request.post(`${url}/api/v1/emissions`, request)).json()).status;
  });
  expect(emissions.toSorted()).toEqual([...Array(AT_ONCE - 1).fill("already_emitted"), "emitted"]);

  expect(branchesOf(specs)).toEqual(["main", BRANCH]);
  expect(git(specs, "rev-list", "--count", `main^..${BRANCH}`)).toBe("1");
  expect((await page.request.get(`${second.url}/w/demo/pulls/3`)).status()).toBe(404);
  expect(eventsOf(orchestration, TASK).map((event) => event.event_type)).toEqual([
    "task_started",
    "task_completed",
    "regression_suite_curated",
  ]);
  const activity = await (await page.request.get(`${second.url}/w/demo/export/activity`)).text();
  for (const action of ["review.approved", "delivery.opened", "event.regression_suite_curated"])
    expect(activity.split(action), action).toHaveLength(2);

  await page.goto(`${second.url}/w/demo/pulls/2`);
  await expect(page.locator("[data-line=removed]").first()).toBeVisible();
  for (const process of [...workers, second]) expect(await process.stop()).toMatchObject({ exitCode: 0, stderr: "" });
});
