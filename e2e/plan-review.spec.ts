import { expect, test } from "./support/fixtures";
import { writeTest } from "./support/harness";
import { inspect } from "./support/looks";
import { button, evidence, group, sidePanel } from "./support/review";
import { approvePlan, gate, mendThreeMisses, openGates, saveDialog, upload } from "./support/task-plan";

const node = (page, id) =>
  page.getByRole("list", { name: "Waves" }).getByRole("button", { name: new RegExp(`^${id} `) });
const standing = (page) => evidence(page).getByRole("status");

test("the demo's plan is found, bounces, is mended in place and is approved", async ({ page, demo: _ }) => {
  await page.getByRole("link", { name: "Check the plan" }).click();
  await button(page, "Check this one").click();
  await expect(standing(page)).toContainText("The plan bounced, with 4 misses");
  await expect(gate(page, "grounding").locator("[aria-current]")).toContainText("path: src/voucher.js");
  await expect(sidePanel(page)).toContainText(/bounced with 4 misses.*still need a decision/);
  await inspect(page, "plan-gates");

  await node(page, "T1").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(evidence(page).getByRole("region", { name: "Score" })).toContainText("Raised for its risk→ 70");
  await button(page, "Override…").click();
  await saveDialog(page, { Score: "35", Reason: "One line changes." });
  await expect(evidence(page)).toContainText("A score of 35 is in the band of band-2.");
  await inspect(page, "plan-task");
  await page.keyboard.press("u");
  await expect(evidence(page)).toContainText("A score of 70");

  await openGates(page);
  const check = { file: "test/top-up.test.js", givenWhenThen: "A gift of 20 adds 20", skeleton: "it('pays no bonus')" };
  await mendThreeMisses(page, { path: "src/vouchers.js", requirement: "R5", test: check });
  await button(page, "Go on with it flagged").click();
  await expect(gate(page, "evidence")).toContainText("1 flagged");
  await button(page, "Answer…").click();
  await saveDialog(page, { Answer: "After three years." });
  await expect(group(page, "undecided")).toHaveCount(5);

  await approvePlan(page);
  for (const added of ["src/vouchers.js", "answer: After three years.", "requirement: R5"])
    await expect(page.locator("[data-line=added]", { hasText: added }).first()).toBeVisible();
});

test("a pasted plan is refused at its line, and after a second bounce a person decides", async ({ page, demo: _ }) => {
  const planWith = (files) =>
    `tasks:\n  - { id: A, title: One, declared_files: [a.js] }\n  - { id: B, title: Two, declared_files: ${files} }\n`;
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("option", { name: "Check a task plan" }).click();
  await writeTest(page, planWith("{ a: b }"), "The plan");
  await button(page, "Check the plan").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/Line 3: .*declared_files/);
  await expect(page.locator(".cm-activeLine")).toContainText("id: B");
  await inspect(page, "plan-malformed");

  await writeTest(page, planWith("[a.js]"), "The plan");
  await button(page, "Check the plan").click();
  await expect(gate(page, "grounding")).toContainText("Skipped");
  await button(gate(page, "graph"), "Edit line 3").click();
  await expect(page.locator(".cm-activeLine")).toContainText("id: B");
  await page.keyboard.insertText(" # still on one file");
  await inspect(page, "plan-editor");
  await saveDialog(page, {});
  await expect(standing(page)).toContainText("needs your decision");
  await button(page, "Go on with the misses…").click();
  await saveDialog(page, { Reason: "They touch different functions." });
  await expect(standing(page)).toContainText("Going on with 1 flagged miss");
  await expect(evidence(page)).toContainText("They touch different functions.");

  await button(page, "Upload a spec…").click();
  await page.getByLabel("Requirement spec").setInputFiles(upload("spec.md", "| R1 | It works | buildable | |\n"));
  await saveDialog(page, {});
  await expect(gate(page, "evidence")).toContainText("lacks scope_closed: true");
});
