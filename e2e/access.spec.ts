import { expect, test } from "./support/fixtures";
import { button } from "./support/review";
import { winnow } from "./support/server";

test.describe("a stranger", () => {
  test.use({ storageState: { cookies: [], origins: [] } });

  test("cannot use the printed link a second time", async ({ page, server }) => {
    await page.goto(server.link);
    await expect(page.getByText("This link has been used")).toBeVisible();
  });
});

test("a new member sets a password, signs out, and signs in with it", async ({ member }) => {
  const page = await member("Noor", "reviewer");
  await page.getByRole("link", { name: "Set a password" }).click();
  await page.getByLabel("New password").fill("a long enough phrase");
  await button(page, "Save password").click();
  await page.getByRole("button", { name: "Noor" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();

  await page.getByLabel("Email").fill("Noor@example.com");
  await page.getByLabel("Password").fill("not the right one");
  await button(page, "Sign in").click();
  await expect(page.getByText("do not match")).toBeVisible();
  await page.getByLabel("Password").fill("a long enough phrase");
  await button(page, "Sign in").click();
  await expect(page.getByRole("heading", { name: "Needs you" })).toBeVisible();
});

test("a second server on the same data folder is refused", async ({ server }) => {
  const { exitCode, stderr } = await winnow(["serve", "--port", "0", "--data-dir", server.dataDir]);
  expect(stderr).toContain("Another Winnow is already using the data folder");
  expect(exitCode).toBe(2);
});
