import { confirm, expect, test } from "./support/fixtures";
import { inspect } from "./support/looks";

test("the owner adds, changes and removes an agent command", async ({ page, demo: _ }) => {
  await page.goto("/w/demo/settings/agents");
  const form = page.getByRole("region", { name: "Add an agent command" });
  await form.getByLabel("Name", { exact: true }).fill("writer");
  await form.getByLabel("Command", { exact: true }).fill("agent | tee log");
  await form.getByRole("button", { name: "Add" }).click();
  await expect(form).toContainText("cannot have variables, patterns, pipes");
  await form.getByLabel("Command", { exact: true }).fill("/opt/agent --quiet");
  await form.getByRole("button", { name: "Add" }).click();

  const agent = page.locator("details", { hasText: "writer" });
  await agent.locator("summary").click();
  await agent.getByRole("checkbox", { name: /^Fix/ }).check();
  await agent.getByRole("button", { name: "Save" }).click();
  await expect(agent.locator("summary")).toContainText("fix");
  await inspect(page, "settings-agents");
  await confirm(page, "Remove");
  await expect(agent).toHaveCount(0);
});
