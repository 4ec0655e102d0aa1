import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { startServer } from "./server";

export { expect };

export const test = base.extend({
  server: [
    async ({ browser }, use) => {
      // Polling is all but off, so that a test decides when Winnow learns of a push.
      const server = await startServer(["--demo", "--poll", "3600"]);
      const page = await browser.newPage({ baseURL: undefined, storageState: undefined });
      await page.goto(server.link);
      await page.waitForURL("**/w/demo");
      const session = await page.context().storageState();
      await page.close();
      await use({ ...server, session });
      await server.remove();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  baseURL: ({ server }, use) => use(server.url),
  storageState: ({ server }, use) => use(server.session),

  /** The demo, reset through its own button, with the paths of its repositories. */
  demo: async ({ page, server }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto("/w/demo/settings");
    await confirm(page, "Reset the demo");
    await page.waitForURL("**/w/demo");
    await use({
      specs: join(server.dataDir, "demo/specs.git"),
      orchestration: join(server.dataDir, "demo/orchestration.git"),
    });
    expect(errors).toEqual([]);
  },

  /** Adds a member through the settings page, and returns a page on which they are signed in. */
  member: async ({ page, browser, server }, use) => {
    const contexts = [];
    await use(async (name, role, workspace = "demo") => {
      const settings = await page.context().newPage();
      await settings.goto(`/w/${workspace}/settings/members`);
      await settings.getByLabel("Name").fill(name);
      await settings.getByLabel("Email").fill(`${name.toLowerCase()}@example.com`);
      await settings.getByLabel("Role", { exact: true }).selectOption(role);
      await settings.getByRole("button", { name: "Add member" }).click();
      const link = await settings.getByLabel("Secret").inputValue();
      await settings.close();

      const context = await browser.newContext({ baseURL: server.url, storageState: { cookies: [], origins: [] } });
      contexts.push(context);
      const theirs = await context.newPage();
      await theirs.goto(link);
      await theirs.waitForURL(`**/w/${workspace}`);
      return theirs;
    });
    for (const context of contexts) await context.close();
  },
});

export async function confirm(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}
