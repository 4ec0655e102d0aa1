import { expect, test } from "./support/fixtures";
import { inspect } from "./support/looks";

test("the ledger accounts for each kind, and a retired test leads to its restore", async ({ page, demo: _ }) => {
  await page.goto("/w/demo/ledger");
  const counts = page.getByRole("list", { name: "Tests that are out now" }).getByRole("link");
  await expect(counts).toHaveText(
    ["Vanished", "Excluded", "Skipped", "Quarantined", "Merged", "Retired"].map((kind) => new RegExp(`^[1-9] ${kind}`)),
  );

  await counts.filter({ hasText: "Excluded" }).click();
  await page.waitForURL(/kind=excluded/);
  await page.getByRole("row", { name: /#212/ }).first().getByRole("link").first().click();
  await expect(page.getByText(".github/workflows/ci.yml, package.json", { exact: true })).toBeVisible();
  await inspect(page, "ledger-entry");

  await page.goto("/w/demo/ledger?kind=retired");
  await page.getByRole("row", { name: /#197/ }).getByRole("button", { name: "Restore" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Restore “exports a station as XML”");
});
