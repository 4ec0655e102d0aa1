import { test as base } from "@playwright/test";
import { startPostgres } from "@/testing/postgres";
import { awaitingScripts } from "./readiness";

export const test = base.extend({
  postgres: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const postgres = await startPostgres();
      await use(postgres);
      postgres.remove();
    },
    { scope: "worker" },
  ],

  /** Takes what a test starts, and ends it afterwards whatever the outcome. */
  keep: async ({ postgres: _ }, use) => {
    const started = [];
    await use(async (starting) => {
      const running = await starting;
      started.push(running);
      return running;
    });
    for (const running of started.reverse()) await (running.remove ?? running.stop)();
  },

  pageOn: async ({ browser }, use) => {
    const contexts = [];
    await use(async (server, storageState) => {
      const context = await browser.newContext({ baseURL: server.url, storageState });
      contexts.push(context);
      const page = awaitingScripts(await context.newPage());
      await page.goto(storageState ? "/" : server.link);
      await page.waitForURL("**/w/demo");
      return page;
    });
    for (const context of contexts) await context.close();
  },
});
