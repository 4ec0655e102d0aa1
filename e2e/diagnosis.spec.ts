import { diagnoseFlakyTest } from "./support/diagnosis";
import { expect, test } from "./support/fixtures";
import { inspect } from "./support/looks";
import { button } from "./support/review";

test("a reviewer diagnoses a flaky test, reads a log and picks the cause", async ({ page, demo: _ }) => {
  await diagnoseFlakyTest(page);
  const testPage = page.url();
  const section = page.getByRole("region", { name: "Diagnosis" });
  await expect(button(page, "Diagnose again")).toBeVisible({ timeout: 60_000 });
  await expect(section.getByRole("link", { name: /^Attempt \d: (?:passed|failed)$/ })).toHaveCount(16);
  await expect(section).toContainText("Its file in random order");

  await section.getByText("Pick the cause").click();
  await inspect(page, "diagnosis");
  await section.getByRole("radio", { name: /Does not wait properly/ }).check();
  await button(page, "Save the cause").click();
  await expect(page.getByRole("region", { name: "Decisions" })).toContainText("Does not wait properly");

  await section
    .getByRole("link", { name: /^Attempt 1/ })
    .first()
    .click();
  await expect(page.getByText("--test-name-pattern=^opens within the time limit$")).toBeVisible();
  await inspect(page, "diagnosis-log");

  await page.goto("/w/demo/diagnoses?cause=async-wait&q=time+limit");
  await expect(page.getByRole("table", { name: "Diagnoses" })).toContainText("Does not wait properly");
  expect(await (await page.request.get("/w/demo/export/diagnoses?status=done")).text()).toContain(",async-wait,");

  await page.goto("/w/demo/settings/commands");
  await page.getByLabel("Allowed variables").first().fill("DATABASE_URL");
  await button(page, "Save").click();
  await expect(page.getByText("DATABASE_URL is one of Winnow's own variables")).toBeVisible();
  await inspect(page, "settings-commands");
  await button(page, "Turn commands off").click();
  await expect(button(page, "Turn commands off")).toBeHidden();
  await page.goto(testPage);
  await expect(button(page, "Diagnose again")).toBeDisabled();
  await expect(section).toContainText("An admin can turn them on in Settings → Commands");
});
