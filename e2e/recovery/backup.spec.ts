import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { eventsOf } from "../support/git";
import { test } from "../support/postgres-fixtures";
import { approveAndOpenPullRequest, button, decideAll, startPass, TASK } from "../support/review";
import { startServer, temporaryFolder, winnow } from "../support/server";

/** Every row and file, in a fixed order, with the temporary folder's name taken out. */
function contentsOf(backup) {
  const lines = gunzipSync(readFileSync(backup))
    .toString()
    .replace(/winnow-e2e-\w+/g, "")
    .trim()
    .split("\n");
  return lines
    .map((line) => JSON.parse(line))
    .flatMap((record) => record.rows?.map((row) => `${record.table} ${JSON.stringify(row)}`) ?? JSON.stringify(record))
    .sort();
}

test("a backup of the embedded database restores whole into PostgreSQL, and its open pass goes on there", async ({
  postgres,
  keep,
  pageOn,
}) => {
  const embedded = await keep(startServer(["--demo"]));
  const before = await pageOn(embedded);
  await startPass(before);
  await decideAll(before, "Accept");
  await approveAndOpenPullRequest(before);
  const session = await before.context().storageState();
  await before.close();

  const [original, copy] = ["original.gz", "copy.gz"].map((name) => join(embedded.folder, name));
  const backUp = () => winnow(["backup", original, "--data-dir", embedded.dataDir]);
  expect(await backUp()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Another Winnow is already using"),
  });
  await embedded.stop();
  expect(await backUp()).toMatchObject({ exitCode: 0 });
  renameSync(embedded.dataDir, `${embedded.dataDir}.gone`);

  const [folder, env] = [temporaryFolder(), { DATABASE_URL: postgres.createDatabase() }];
  const dataDir = join(folder, "data");
  expect(await winnow(["restore", original, "--data-dir", dataDir], env)).toMatchObject({ exitCode: 0, stderr: "" });
  expect(await winnow(["backup", copy, "--data-dir", dataDir], env)).toMatchObject({ exitCode: 0, stderr: "" });
  expect(contentsOf(original).length).toBeGreaterThan(100);
  expect(contentsOf(copy)).toEqual(contentsOf(original));

  const after = await pageOn(await keep(startServer([], { folder, env })), session);
  await after.getByRole("link", { name: "Go to pull request" }).click();
  await button(after, "Merge pull request").click();
  await button(after, "Fire the event").click();
  await expect(after.getByText("Event recorded", { exact: true })).toBeVisible();
  expect(eventsOf(join(dataDir, "demo/orchestration.git"), TASK).at(-1).event_type).toBe("regression_suite_curated");
});
