import { expect } from "@playwright/test";
import { button, decideAll, evidence, sidePanel } from "./review";

export const gate = (page, name) => page.locator(`[data-gate=${name}]`);
export const openGates = (page) => button(page, "Gates and waves").click();
export const upload = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** `plan` and `spec` are texts. It ends on the proposal's gates. */
export async function uploadPlan(page, workspace, { plan, spec, repository, name = "plan.yaml" }) {
  await page.goto(`/w/${workspace}/proposals/new/task-plan`);
  // The editor comes last, so by then the form listens.
  await expect(page.getByRole("textbox", { name: "The plan" })).toBeVisible();
  if (repository) await page.getByLabel("Repository", { exact: true }).selectOption(repository);
  await page.getByLabel("Choose a plan").setInputFiles(upload(name, plan));
  await expect(page.getByText(name, { exact: true })).toBeVisible();
  if (spec) await page.getByLabel("Requirement spec").setInputFiles(upload("spec.md", spec));
  await button(page, "Check the plan").click();
  await expect(gate(page, "grounding")).toBeVisible();
}

/** Fills in the open dialog by its labels, and saves it. */
export async function saveDialog(page, fields) {
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) {
    const field = dialog.getByLabel(label, { exact: true });
    await (["Disposition", "Task"].includes(label) ? field.selectOption(value) : field.fill(value));
  }
  await dialog.locator("[type=submit]").click();
  await expect(dialog).toBeHidden();
}

/**
 * Sees a plan bounce for a mistyped path, an uncovered requirement and a risky `covered-by-existing`, and mends each.
 * `test` fills the disposition's form, as `{ file, givenWhenThen, skeleton }`.
 */
export async function mendThreeMisses(page, { path, requirement, test }) {
  await expect(evidence(page).getByRole("status")).toContainText("The plan bounced");
  await expect(sidePanel(page).getByRole("button", { name: /^Approve/ })).toHaveAttribute("aria-disabled", "true");

  await button(gate(page, "grounding"), `Use ${path}`).click();
  await expect(gate(page, "grounding")).toContainText("Passed");

  await button(gate(page, "coverage"), `Descope ${requirement}…`).click();
  await saveDialog(page, { Reason: "It has a plan of its own." });
  await expect(gate(page, "coverage")).toContainText("Passed");

  await expect(gate(page, "disposition")).toContainText("needs a test of its own");
  await button(gate(page, "disposition"), "Say how it is tested…").first().click();
  await saveDialog(page, {
    Disposition: test.disposition ?? "behavior-change",
    "Test file": test.file,
    "Given, when, then": test.givenWhenThen,
    Skeleton: test.skeleton,
  });
  await expect(gate(page, "disposition")).toContainText("Passed");
}

/** Accepts every task, and each question's proposed answer. It ends when the pull request is open. */
export async function approvePlan(page) {
  await decideAll(page, "Accept");
  const approve = button(page, "Approve and open pull request");
  await expect(approve).toHaveAttribute("aria-disabled", "false");
  await approve.click();
  await expect(page.getByRole("link", { name: /Go to pull request/ })).toBeVisible();
}
