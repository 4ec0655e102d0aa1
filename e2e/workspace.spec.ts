import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { confirm, expect, test } from "./support/fixtures";
import { createWorkingCopy, git } from "./support/git";
import { approveAndOpenPullRequest, button, decideAll, startPass } from "./support/review";

const FEATURE = "FEAT-2031-0001";
const entry = (id, criterion) =>
  `  - test_id: ${id}\n    covers: "${criterion}: <img src=x> ${id}"\n    commands: ["./check ${id}"]\n    expected: It passes.\n`;
const planOf = (feature, entries) =>
  `---\nschema_version: 1\nfeature_correlation_id: ${feature}\ntests:\n${entries.join("")}---\n`;
const SPECS = {
  [`product/features/${FEATURE}.md`]: "# Search\n\n## Acceptance criteria\n\n- AC-1: Results are ranked.\n",
  [`product/test-plans/${FEATURE}.md`]: planOf(FEATURE, [
    ...Array.from({ length: 60 }, (_, index) => entry(`ranked-${100 + index}`, "AC-1")),
    entry("spelling", "AC-2"),
  ]),
  "product/test-plans/FEAT-2031-0002.md": planOf("FEAT-2031-0002", [entry("Not_Valid", "AC-1")]),
};

async function connect(page, name, repositories) {
  await page.goto("/connect");
  await page.getByLabel("Name").fill(name);
  for (const [label, location] of Object.entries(repositories)) {
    await page.getByLabel(label, { exact: true }).fill(location);
    await page.keyboard.press("Tab");
    await expect(page.getByRole("group", { name: label })).toContainText("Found");
  }
  await button(page, "Connect").click();
  await expect(page.getByRole("heading", { name: "Needs you" })).toBeVisible();
}

test("the form says what it found in a repository, or why it could not", async ({ page, server }) => {
  const specs = createWorkingCopy(join(server.folder, "tested"), SPECS);
  await page.goto("/connect");
  const fields = page.getByRole("group", { name: "Specs repository" });
  for (const [location, finding] of [
    ["relative/path", "neither an absolute path"],
    [join(server.folder, "missing"), "The specs repository cannot be read"],
    [specs, "Found 2 test plans, 1 feature spec on main"],
  ]) {
    await fields.getByLabel("Specs repository").fill(location);
    await page.keyboard.press("Tab");
    await expect(fields).toContainText(finding);
  }
  await fields.getByLabel("Branch").fill("trunk");
  await fields.getByRole("button", { name: "Test" }).click();
  await expect(fields).toContainText('has no branch "trunk". It has main.');
});

test("a team with only plans gets a pull request, and its event stays in the activity", async ({ page, server }) => {
  const specs = createWorkingCopy(join(server.folder, "plain"), SPECS);
  await connect(page, "Plain Team", { "Specs repository": specs });
  await expect(page.getByText("Regression protection is off")).toBeVisible();
  await expect(page.getByRole("link", { name: "Co-failures" })).toBeVisible();

  await startPass(page, "", "plain-team");
  await decideAll(page, "Accept");
  await approveAndOpenPullRequest(page);
  await page.getByLabel("Method").selectOption("squash");
  await button(page, "Merge pull request").click();
  await button(page, "Fire the event").click();
  await expect(page.getByText("Winnow's activity")).toBeVisible();
  expect(readFileSync(join(specs, `product/test-plans/${FEATURE}.md`), "utf8")).not.toContain("spelling");
  expect(git(specs, "status", "--porcelain")).toBe("");

  await page.goto("/w/plain-team/settings");
  await confirm(page, "Remove this workspace");
  await page.waitForURL("**/w/demo");
  expect((await page.request.get("/w/plain-team")).status()).toBe(404);
});

test("broken files and a lost repository are shown with their cause, and nothing unsafe is proposed", async ({
  page,
  server,
}) => {
  const specs = createWorkingCopy(join(server.folder, "troubled-specs"), SPECS);
  const orchestration = createWorkingCopy(join(server.folder, "troubled-logs"), {
    "events/FEAT-2031-0003.jsonl": '\n{"timestamp":"2031-',
  });
  await connect(page, "Troubled", { "Specs repository": specs, "Orchestration repository": orchestration });
  await page.getByRole("link", { name: "See problems" }).click();
  await expect(
    page.getByRole("row", { name: /events\/FEAT-2031-0003.jsonl 2 The line is not valid JSON/ }),
  ).toBeVisible();
  await expect(page.getByRole("row", { name: /FEAT-2031-0002.md 5 .*Not_Valid/ })).toBeVisible();
  await page.getByRole("link", { name: "Candidates" }).click();
  await expect(page.getByRole("link", { name: "spelling" })).toBeVisible();

  renameSync(orchestration, `${orchestration}.away`);
  await button(page, "Scan now").click();
  await expect(page.getByText("Every removal is refused for now")).toBeVisible();
  await expect(page.getByText("Nothing could go right now")).toBeVisible();
  await page.getByRole("link", { name: "See the cause" }).click();
  await expect(page.getByRole("row", { name: /troubled-logs .*could not be fetched/ })).toBeVisible();
});

test("a table sorts, searches, filters and pages through its URL, and exports every match", async ({
  page,
  server,
}) => {
  await connect(page, "Tabled", { "Specs repository": createWorkingCopy(join(server.folder, "tabled"), SPECS) });
  await page.goto("/w/tabled/tests");
  const firstRow = page.getByRole("row").nth(1);
  await expect(firstRow).toContainText("<img src=x> ranked-100");
  await button(page, "Next page").click();
  await expect(page.getByText("51–61 of 61")).toBeVisible();

  await button(page, "Test").click();
  await button(page, "Test").click();
  await expect(firstRow).toContainText("spelling");
  await page.getByLabel("State").selectOption("traced");
  await page.getByRole("searchbox").fill("ranked-1");
  await expect(page).toHaveURL(/q=ranked-1/);
  await button(page, "Columns").click();
  await page.getByRole("menuitemcheckbox", { name: "Covers" }).click();
  await expect(page).toHaveURL(/hide=covers/);

  await page.reload();
  await expect(firstRow).toContainText("ranked-159");
  await expect(page.getByRole("columnheader", { name: "Covers" })).toHaveCount(0);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "CSV" }).click(),
  ]);
  const lines = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n");
  expect(lines).toHaveLength(61);
  expect(lines[1]).toContain(`${FEATURE},ranked-159,`);
});

test("resetting the demo drops what was done in it", async ({ page, demo: _ }) => {
  await startPass(page);
  await page.goto("/w/demo/settings");
  await confirm(page, "Reset the demo");
  await page.waitForURL("**/w/demo");
  await page.goto("/w/demo/proposals");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Proposals");
  await expect(page.getByRole("row", { name: /In review/ })).toHaveCount(0);
  expect((await page.request.get("/w/demo/proposals/1")).status()).toBe(404);
});
