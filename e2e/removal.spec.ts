import { expect, test } from "./support/fixtures";
import { git } from "./support/git";
import { approveAndOpenPullRequest, button, evidence } from "./support/review";

const TITLE = "refuses a negative duration";

async function acceptAndLand(page) {
  await button(page, "Accept").click();
  await approveAndOpenPullRequest(page);
  await button(page, "Merge pull request").click();
  await button(page, "Fire the event").click();
  await expect(page.getByText("Event recorded", { exact: true })).toBeVisible();
  await expect(page.getByText(`test/pricing.test.js › Pricing › ${TITLE}`, { exact: true })).toBeVisible();
}

test("a test in code is removed from its page, and restored from the ledger", async ({ page, demo }) => {
  const source = () => git(demo.code, "show", "main:test/pricing.test.js");
  const before = source();
  await page.goto("/w/demo/tests/results?q=negative");
  await page.getByRole("link", { name: TITLE }).click();
  await button(page, "Propose removal").click();
  await page.getByLabel("Why should it go?").fill("The type system rules it out.");
  await button(page, "Draft the proposal").click();
  await expect(evidence(page).locator("[data-line=removed]").filter({ hasText: TITLE })).toBeVisible();
  await expect(button(page, "Note")).toBeVisible();
  await acceptAndLand(page);
  expect(source()).not.toContain(TITLE);

  await page.goto("/w/demo/ledger?q=negative");
  await button(page, "Restore").click();
  await expect(evidence(page)).toContainText("The type system rules it out.");
  await acceptAndLand(page);
  expect(source()).toBe(before);
});
