import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { callAction, listActions } from "./app-surface";
import { awaitingScripts } from "./readiness";
import { startServer } from "./server";

export { expect };

/** Does what a button would, without the cost of loading its page. */
export async function act(request, action, slug, args) {
  const { id, pattern } = listActions().find(({ name }) => name === action);
  const path = pattern.replace("[slug]", slug).replace(/\[\w+\]/g, "1");
  expect(await callAction(request, path, id, args), action).toContain('"ok":true');
}

/** The home page leads to the first workspace, and the demo is the last. */
async function removeConnectedWorkspaces(request) {
  for (;;) {
    const { location } = (await request.get("/", { maxRedirects: 0 })).headers();
    const slug = /^\/w\/(.+)/.exec(location)?.[1];
    if (!slug || slug === "demo") return;
    await act(request, "removeWorkspaceAction", slug, [slug]);
  }
}

export const test = base.extend({
  server: [
    async ({ browser }, use) => {
      // Polling is all but off, so that a test decides when Winnow learns of a push.
      const server = await startServer(["--demo", "--poll", "3600"], { preload: "./e2e/support/demo-copy.mjs" });
      expect(await server.ask({ demoCopy: "save" })).toBe("done");
      const page = await browser.newPage({ baseURL: undefined, storageState: undefined });
      await page.goto(server.link);
      await page.waitForURL("**/w/demo");
      const session = await page.context().storageState();
      await page.close();
      await use({ ...server, session, namesTaken: [] });
      await server.remove();
    },
    { scope: "worker", timeout: 240_000 },
  ],
  baseURL: ({ server }, use) => use(server.url),
  storageState: ({ server }, use) => use(server.session),
  page: ({ page }, use) => use(awaitingScripts(page)),

  /** The owner's requests. Tests share a server, so the workspaces that one connects are removed after it. */
  owner: [
    async ({ playwright, server }, use) => {
      const request = await playwright.request.newContext({ baseURL: server.url, storageState: server.session });
      await use(request);
      await removeConnectedWorkspaces(request);
      await request.dispose();
    },
    { auto: true },
  ],

  /** A new demo with no members, open in the page, and the paths of its repositories. */
  demo: async ({ page, server, owner }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await act(owner, "removeWorkspaceAction", "demo", ["demo"]);
    expect(await server.ask({ demoCopy: "restore" })).toBe("done");
    await page.goto("/w/demo");
    await use({
      code: join(server.dataDir, "demo/code.git"),
      wallet: join(server.dataDir, "demo/wallet.git"),
      specs: join(server.dataDir, "demo/specs.git"),
      orchestration: join(server.dataDir, "demo/orchestration.git"),
    });
    expect(errors).toEqual([]);
  },

  /** Adds a member through the settings page, and returns a page on which they are signed in. */
  member: async ({ page, browser, server }, use) => {
    const contexts = [];
    await use(async (name, role, workspace = "demo") => {
      // Accounts outlive a test, so a name that another test has used gets an address of its own.
      const suffix = server.namesTaken.includes(name) ? server.namesTaken.length : "";
      server.namesTaken.push(name);
      const settings = awaitingScripts(await page.context().newPage());
      await settings.goto(`/w/${workspace}/settings/members`);
      await settings.getByLabel("Name").fill(name);
      await settings.getByLabel("Email").fill(`${name.toLowerCase()}${suffix}@example.com`);
      await settings.getByLabel("Role", { exact: true }).selectOption(role);
      await settings.getByRole("button", { name: "Add member" }).click();
      const link = await settings.getByLabel("Secret").inputValue();
      await settings.close();

      const context = await browser.newContext({ baseURL: server.url, storageState: { cookies: [], origins: [] } });
      contexts.push(context);
      const theirs = awaitingScripts(await context.newPage());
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
