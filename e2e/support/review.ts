import { expect } from "@playwright/test";

export const TASK = "FEAT-2026-0102/T04";
export const BRANCH = "qa-curation/FEAT-2026-0102-T04";

export const sidePanel = (page) => page.getByRole("complementary", { name: "Approval" });
export const evidence = (page) => page.getByRole("region", { name: "Evidence" });
export const group = (page, state) => page.locator(`[data-group=${state}]`).getByRole("listitem");
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const openItem = (page, subject) =>
  page.getByRole("navigation", { name: "Items" }).getByRole("button", { name: subject }).click();

export async function startPass(page, task = TASK, workspace = "demo") {
  await page.goto(`/w/${workspace}/proposals/new?task=${task}`);
  await button(page, "Draft the pass").click();
  await expect(page.getByText("In review", { exact: true })).toBeVisible();
}

export async function decideAll(page, decision) {
  await page.getByLabel("Select every undecided item").check();
  await button(page, decision).click();
  await expect(group(page, "undecided")).toHaveCount(0);
}

export async function approveAndOpenPullRequest(page) {
  await button(page, "Approve and open pull request").click();
  await page.getByRole("link", { name: /Go to pull request/ }).click();
  await expect(button(page, "Merge pull request")).toBeVisible();
}
