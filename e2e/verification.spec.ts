import { readFileSync } from "node:fs";
import { importCommits } from "@/lib/adapters/git/import";
import { MENDED_REFUNDS } from "@/lib/services/demo/repairs/branch";
import { MENDED_REPAIRS } from "@/lib/services/demo/repairs/service";
import { confirm, expect, test } from "./support/fixtures";
import { branchesOf } from "./support/git";
import { inspect } from "./support/looks";
import { button } from "./support/review";

const CYCLE = { timeout: 120_000 };
const PLAN = `---
schema_version: 1
feature_correlation_id: FEAT-2026-0200
tests:
  - test_id: long-codes
    covers: "AC-1: A code has up to eight letters."
    commands: ["grep 4,8 src/vouchers.js"]
    expected: The pattern allows four to eight letters.
---
`;

test("a branch's six faults are found and mended, and a pull request is judged from its evidence", async ({
  page,
  demo,
}) => {
  const [main, dialog] = [page.getByRole("main"), page.getByRole("dialog")];
  const link = (name) => main.getByRole("link", { name, exact: typeof name === "string" });
  const categories = page.getByRole("table", { name: "Categories by priority" }).getByRole("rowheader");
  const verdict = page.getByRole("region", { name: "Verdict" });
  const author = { name: "Sam Tester", email: "sam@example.com" };
  const push = (branch, files) =>
    importCommits(demo.wallet, { branch, isNew: false }, [{ message: "Mend it", author, date: new Date(), files }]);
  const start = button(page, "Start verifying");

  await test.step("the form has the branch's request, and a fault in its Markdown loses nothing", async () => {
    await page.getByRole("link", { name: "Verifications" }).click();
    await expect(link(/six faults/)).toBeVisible();
    await link("New verification").click();
    await expect(page.getByLabel("Start command")).toHaveValue("node repairs/server.js");
    await page.getByLabel("Summary").fill("Typed in the form");
    await inspect(page, "verification-form");
    await button(page, "Markdown").click();
    const editor = page.getByRole("textbox", { name: "The request" });
    await editor.getByText("### Expected files").click();
    await page.keyboard.press("End");
    await page.keyboard.type("z");
    await button(page, "Form").click();
    await expect(main.getByRole("alert")).toContainText(/^Line 6: .*Expected filesz/);
    await expect(editor).toBeFocused();
    await page.keyboard.press("Backspace");
    await button(page, "Form").click();
    await expect(page.getByLabel("Summary")).toHaveValue("Typed in the form");
    await page.getByLabel("A person").check();
    await start.click();
  });

  await test.step("one good scenario finds a fault in every category, each with its evidence", async () => {
    await expect(button(page, "I have pushed the fix")).toBeVisible(CYCLE);
    await expect(categories.filter({ hasText: "Failed" })).toHaveCount(6);
    await inspect(page, "verification-waiting");
    await link("Injection").click();
    await page
      .getByRole("table", { name: "Scenarios" })
      .getByRole("row", { name: /Failed/ })
      .getByRole("link")
      .first()
      .click();
    await expect(page.getByRole("figure").first()).toContainText("> POST /reports");
    await inspect(page, "verification-scenario");
    await page.getByRole("link", { name: "Overview" }).click();
    await link("See the cycle").click();
  });

  await test.step("a probe is added, a person pushes the fix, and everything runs again", async () => {
    await button(page, "I have pushed the fix").click();
    await expect(dialog).toContainText("has no new commit");
    await button(dialog, "Close").click();
    await button(page, "Add a probe").click();
    await dialog.getByLabel("Name").fill("unknown-bike");
    await dialog.getByLabel("Body", { exact: true }).fill('{ "bike": "LK-999", "note": "Flat" }');
    await dialog.getByLabel("Expect status").fill("422");
    await dialog.getByLabel("Expect JSON with").fill('{ "error": "No such bike." }');
    await dialog.getByLabel("Save from the reply").clear();
    await button(dialog, "Add it").click();
    await expect(link("unknown-bike: Not run")).toBeVisible();

    const branch = branchesOf(demo.wallet).find((name) => name.startsWith("winnow/verify-1-"));
    await push(branch, MENDED_REPAIRS);
    await button(page, "I have pushed the fix").click();
    await expect(verdict).toContainText("APPROVE", CYCLE);
    await expect(link("unknown-bike: Passed")).toBeVisible();
    await expect(page.getByRole("region", { name: "Fixes" })).toContainText("Kept");
    await link("As submitted").click();
    await expect(categories.filter({ hasText: "Failed" })).toHaveCount(6);
    const [download] = await Promise.all([page.waitForEvent("download"), link("Report").first().click()]);
    expect(readFileSync(await download.path(), "utf8")).toMatch(/^# Verification: APPROVE.*unknown-bike/s);
  });

  await test.step("a test plan's prose is judged by a reviewer, and the report goes to the pull request", async () => {
    await push("longer-voucher-codes", MENDED_REFUNDS);
    await page.goto("/w/demo/pulls/1");
    await link("Verify").click();
    await expect(page.getByRole("textbox", { name: "Changed files" })).toHaveValue(
      "src/refunds.js\nsrc/vouchers.js\ntest/vouchers.test.js",
    );
    await start.click();
    await expect(main.getByRole("alert")).toContainText("Say what the change must do");
    await page.getByLabel("Requirements").fill("Codes have up to eight letters.");
    await button(page, "Import a test plan").click();
    await dialog.getByLabel("Plan").selectOption("");
    await dialog.getByLabel("The plan's text").fill(PLAN);
    await button(dialog, "Import").click();
    await expect(page.getByLabel("Name")).toHaveValue("long-codes");
    await start.click();
    await link("See the evidence").click(CYCLE);
    await expect(page.getByRole("figure")).toContainText("[A-Z]{4,8}");
    await button(page, "It passed").click();
    await expect(verdict).toContainText("Approved", CYCLE);
    await expect(categories.filter({ hasText: "Not covered" })).not.toHaveCount(0);
    await button(page, "Post to #1").click();
    await expect(main).toContainText("Its report was posted");
    await link("pull request #1").click();
    await expect(main).toContainText("judged that it passed");
  });

  await test.step("a finished cycle is found by name, run again and cancelled", async () => {
    await page.keyboard.press("Control+k");
    await page.keyboard.type("repair-reports");
    await page.getByRole("option", { name: /Verification 1/ }).click();
    await button(page, "Verify again").click();
    await confirm(page, "Cancel the cycle");
    await expect(main.locator("header")).toContainText("Cancelled");
    await link("Verifications").click();
    await expect(page.getByRole("row")).toHaveCount(4);
    await inspect(page, "verifications");
  });
});
