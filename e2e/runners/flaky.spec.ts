import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { startReceiver } from "@/testing/receiver";
import { createFlakyProject } from "../support/flaky-project";
import { git } from "../support/git";
import { inspect } from "../support/looks";
import { button } from "../support/review";
import { startServer, winnow } from "../support/server";
import { createToken } from "../support/tokens";

const [CART, RATE] = ["starts empty", "test_fetches_the_rate"];
const SEEDS = { harmless: 1, harmful: 3 };

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  world: async ({}, use) => {
    const [server, rates] = await Promise.all([startServer(["--poll", "3600"]), startReceiver()]);
    await use({ server, rates });
    rates.close();
    await server.remove();
  },
  baseURL: ({ world }, use) => use(world.server.url),
});

test("real flaky tests are found, diagnosed, quarantined, let through by the gate, and returned", async ({
  page,
  world: { server, rates },
}) => {
  const folder = join(server.folder, "shop");
  const project = createFlakyProject(folder, rates.url);
  const commit = git(folder, "rev-parse", "HEAD");
  rates.answer = (response) => response.writeHead(rates.requests.length % 2 === 1 ? 503 : 200).end("1.08");
  const attempts = [
    await Promise.all([project.vitest(SEEDS.harmful), project.pytest()]),
    await Promise.all([project.vitest(SEEDS.harmless), project.pytest()]),
  ];
  expect(attempts.flat().map(({ passed }) => passed)).toEqual([false, false, true, true]);
  const [badCart, badRate] = attempts[0].map(({ report }) => report);

  const row = (title) => page.getByRole("row").filter({ hasText: title });
  const quarantine = page.getByRole("region", { name: "Quarantine" });
  const dialog = page.getByRole("dialog");
  const env = { WINNOW_URL: server.url, WINNOW_CACHE_DIR: join(server.folder, "cache") };
  const gate = (...reports) => winnow(["results", "gate", "--root", folder, ...reports], env);
  let ratePage = "";

  await test.step("connect, and upload both attempts through the page", async () => {
    await page.goto(server.link);
    await page.getByLabel("Name").fill("Shop");
    await page.getByLabel("Code repository", { exact: true }).fill(folder);
    await page.keyboard.press("Tab");
    await expect(page.getByRole("group", { name: "Code repository" })).toContainText("Found");
    await button(page, "Connect").click();
    await page.waitForURL("**/w/shop");
    await page.goto("/w/shop/runs/add");
    await page.getByLabel("Commit").fill(commit);
    for (const [index, runs] of attempts.entries()) {
      await page.getByLabel("Attempt").fill(String(index + 1));
      await page.getByLabel("Drop a run's reports").setInputFiles(runs.map(({ report }) => report));
      await expect(page.getByRole("link", { name: `Open run #${index + 1}` })).toBeVisible();
    }
    env.WINNOW_TOKEN = await createToken(page, ["upload"], "shop");
    expect(await gate(badCart, badRate)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("4 tests ran, 2 failures not in quarantine"),
    });
  });

  await test.step("diagnose one suspect, and pick its cause", async () => {
    await page.goto("/w/shop/settings/commands");
    // Suggested, but the project already reaches Winnow's own Vitest.
    await expect(page.getByLabel("Set-up command")).toHaveValue("npm install");
    await page.getByLabel("Set-up command").clear();
    await button(page, "Turn commands on").click();
    await expect(button(page, "Turn commands off")).toBeVisible();
    await page.goto("/w/shop/settings/members");
    await page.getByLabel("Name").fill("Pat");
    await page.getByLabel("Email").fill("pat@example.com");
    await button(page, "Add member").click();
    await expect(page.getByLabel("Secret")).toBeVisible();

    await page.getByRole("link", { name: "Flaky" }).click();
    await expect(page.getByText("flake rate")).toContainText("50% flake rate: 2 suspects among 4 tests");
    for (const title of [CART, RATE])
      await expect(row(title)).toContainText(`${commit.slice(0, 7)}failed #1, passed #2`);
    await page.getByRole("link", { name: RATE }).click();
    await button(page, "Diagnose").click();
    ratePage = page.url();
    await expect(button(page, "Diagnose again")).toBeVisible({ timeout: 200_000 });
    const diagnosis = page.getByRole("region", { name: "Diagnosis" });
    await expect(diagnosis).toContainText(/flaky by itself.*Suggested cause: Relies on an outside service/);
    await diagnosis.getByText("Pick the cause").click();
    await button(page, "Save the cause").click();
    await expect(diagnosis).toContainText("Picked by");
  });

  await test.step("quarantine one from its page and the other from the list", async () => {
    await button(page, "Quarantine…").click();
    await expect(dialog.getByLabel("Owner").locator(":checked")).toHaveText("Pat (code owner)");
    await dialog.getByLabel("Reason").fill("The rates service is overloaded");
    await inspect(page, "quarantine-form");
    await button(dialog, "Quarantine").click();
    await expect(quarantine).toContainText("has had none since it was quarantined");
    await expect(button(page, "Return it")).toBeDisabled();
    expect((await gate(badCart, badRate)).exitCode).toBe(1);

    await page.goto("/w/shop/flaky");
    await expect(row(RATE)).toContainText(/Relies on an outside service.*Quarantined/);
    await button(row(CART), "Quarantine…").click();
    await dialog.getByLabel("Reason").fill("It shares the cart");
    await button(dialog, "Quarantine").click();
    await expect(row(CART)).toContainText("Quarantined");
    expect(await gate(badCart, badRate)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("(Pat, fix by"),
    });

    await page.goto("/w/shop");
    await expect(page.getByRole("region", { name: "Needs you" })).toContainText(/starts empty.*Needs an owner/);
    await page.goto("/w/shop/flaky/quarantine");
    await button(row(CART), "Name an owner…").click();
    await dialog.getByLabel("Owner").selectOption({ label: "Pat" });
    await button(dialog, "Save").click();
    await expect(row(CART)).toContainText(/Pat.*0 of 10/);
  });

  await test.step("return it after ten clean runs", async () => {
    rates.answer = (response) => response.end("1.08");
    async function uploadCleanRun(build) {
      const details = ["--commit", commit, "--branch", "main", "--build", String(build)];
      expect((await winnow(["results", "upload", (await project.pytest()).report, ...details], env)).exitCode).toBe(0);
    }
    for (const first of [1, 4, 7]) await Promise.all([first, first + 1, first + 2].map(uploadCleanRun));
    await page.goto(ratePage);
    await expect(quarantine).toContainText("has had 9 since");
    await uploadCleanRun(10);
    await page.reload();
    await button(page, "Return it").click();
    await expect(quarantine).toContainText("Returned");
    await expect(quarantine.getByRole("link", { name: /^#\d+$/ })).toHaveCount(10);
    await inspect(page, "quarantine-returned");
    expect((await gate(badRate)).exitCode).toBe(1);
  });

  await test.step("the gate goes by its cache while Winnow is down", async () => {
    await server.stop();
    expect(await gate(badCart)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("Using the cached") });
    expect((await gate(badRate)).exitCode).toBe(1);
  });
});
