import { expect, test } from "./support/fixtures";
import { inspect } from "./support/looks";
import { button, decideAll, sidePanel } from "./support/review";

test("a redundant cluster goes from the heat map to a backtested proposal", async ({ page, demo: _ }) => {
  await page.getByRole("link", { name: "Co-failures" }).click();
  await expect(page.getByText(/1 outage, .* is left out/)).toBeVisible();
  await page.getByLabel("Include outages").check();
  await expect(page.getByText(/1 outage, .* is included/)).toBeVisible();
  await page.getByLabel("Include outages").uncheck();
  await expect(page.getByText(/1 outage, .* is left out/)).toBeVisible();

  const map = page.getByRole("application");
  const details = page.getByRole("region", { name: "Heat map" }).getByRole("status");
  await map.focus();
  await expect(details).toContainText("takes the price from the balance and marks a charge as paid");
  await map.press("ArrowRight");
  await expect(details).toContainText("and refuses a blocked accountBoth failed in 4 runs, only the first in 0");
  await map.press("Enter");
  await expect(page.getByRole("region", { name: "Signs" })).toContainText("ECONNREFUSED");
  await expect(button(page, "Diagnose together")).toBeVisible();
  await inspect(page, "cluster");

  await page.goBack();
  await page
    .getByRole("row", { name: /charges ten cents/ })
    .getByRole("link", { name: "Consolidate" })
    .click();
  await button(page, "Propose removing the others").click();
  await page.waitForURL("**/proposals/*");
  await decideAll(page, "Accept");
  const backtest = page.getByRole("region", { name: "Backtest" });
  await expect(sidePanel(page)).toContainText("History is too thin to tell");
  await expect(backtest).toContainText(/would still have caught (\d+) of \1 failing runs/);
  await expect(backtest).toContainText("behind the choice of these tests");
  await inspect(page, "review-backtest");
});
