import { confirm, expect, test } from "./support/fixtures";
import { eventsOf, pushAppended } from "./support/git";
import { approveAndOpenPullRequest, button, decideAll, TASK } from "./support/review";
import { winnow } from "./support/server";
import { createToken } from "./support/tokens";

async function commandLineWith(page, server, scopes) {
  const env = { WINNOW_URL: server.url, WINNOW_TOKEN: await createToken(page, scopes) };
  return (...args) => winnow(args, env);
}

test("curate drafts a pass, and emit records its event once", async ({ page, server, demo }) => {
  const run = await commandLineWith(page, server, ["draft", "emit"]);
  expect(await run("curate", "T04")).toMatchObject({
    exitCode: 2,
    stderr: "winnow: A task ID looks like FEAT-2026-0070/T05.",
  });
  const pass = JSON.parse((await run("curate", TASK, "--json")).stdout);
  expect(pass).toMatchObject({ task: TASK, state: "in_review", refused: 5 });

  await page.goto(pass.url);
  await decideAll(page, "Accept");
  await approveAndOpenPullRequest(page);
  const url = page.url();
  expect(await run("emit", url)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("still open") });
  await button(page, "Merge pull request").click();
  await expect(button(page, "Fire the event")).toBeVisible();

  const statusOf = async (...flags) => JSON.parse((await run("emit", url, "--json", ...flags)).stdout).status;
  expect([await statusOf("--dry-run"), await statusOf(), await statusOf()]).toEqual([
    "preview",
    "emitted",
    "already_emitted",
  ]);
  expect(
    eventsOf(demo.orchestration, TASK).filter((event) => event.event_type === "regression_suite_curated"),
  ).toHaveLength(1);
  await expect(page.getByText("Event recorded", { exact: true })).toBeVisible();
});

test("config and the settings page show and change the same layered values", async ({ page, server, demo }) => {
  pushAppended(demo.code, {
    ".claude/orc.config.yaml":
      "max_wave_tasks: 5\ntdd_loop_max: 5\nopus5_only: true\nsecurity_review: aks\nmax_scouts: 2\n",
    "winnow.config.yaml": "tdd_loop_max: 2\n",
  });
  await button(page, "Scan now").click();
  const run = await commandLineWith(page, server, ["configure"]);
  const json = async (...args) => JSON.parse((await run("config", ...args, "--json")).stdout);
  expect(await json("set", "scan_budget_plans", "all")).toMatchObject({ value: "all", layer: "workspace" });
  expect(await run("config", "set", "scan_budget", "3")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Did you mean "scan_budget_plans"?'),
  });
  expect(await run("curate", TASK)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('lacks the "draft" scope'),
  });

  await expect.poll(() => json("get", "max_wave_tasks")).toMatchObject({ value: 5, layer: "orc" });
  await page.goto("/w/demo/settings/configuration");
  const rowOf = (key) => page.getByRole("listitem").filter({ has: page.getByRole("textbox", { name: key }) });
  for (const [key, value, layer] of [
    ["gotchas_max", "40", "Default"],
    ["max_wave_tasks", "5", ".claude/orc.config.yaml"],
    ["tdd_loop_max", "2", "winnow.config.yaml"],
    ["scan_budget_plans", "all", "Workspace"],
  ]) {
    await expect(rowOf(key).getByRole("textbox")).toHaveValue(value);
    await expect(rowOf(key)).toContainText(layer);
  }
  await expect(page.getByText(".claude/orc.config.yaml:4").locator("..")).toContainText("Did you mean ask?");
  await expect(page.getByRole("region", { name: "Bands" })).toContainText(/preset applies.*80 to 100 effort-high/);
  const row = rowOf("cofailure_min_ratio");
  await row.getByRole("textbox").fill("7");
  await button(row, "Save").click();
  await expect(row).toContainText("Did you mean 1?");
  await row.getByRole("textbox").fill("0.9");
  await button(row, "Save").click();
  await expect(row).toContainText("Workspace");
  expect(await json("get", "cofailure_min_ratio")).toMatchObject({ value: 0.9, layer: "workspace" });
  expect(await json("unset", "cofailure_min_ratio")).toMatchObject({ value: 0.7, layer: "default" });

  await page.goto("/w/demo/settings/tokens");
  await confirm(page, "Revoke");
  await expect(button(page, "Revoke")).toHaveCount(0);
  expect(await run("config", "list")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("revoked") });
});
