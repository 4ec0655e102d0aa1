import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { execa } from "execa";
import { writeFiles } from "@/testing/git-repository";
import { ORCHESTRATION_FILES, ORPHAN, SPECS_FILES } from "@/testing/shop-files";
import { approveAndOpenPullRequest, decideAll, startPass } from "../support/review";
import { greetingOf, temporaryFolder } from "../support/server";

/** As in a new terminal, with nothing from the npm script that runs these tests. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache|userconfig))|INIT_CWD|DATABASE_URL)/.test(name),
  ),
);
const inFolder = (cwd) => execa({ cwd, env, extendEnv: false });

const SOURCES = {
  async "a packed file"(folder) {
    await inFolder(".")("npm", ["pack", "--pack-destination", folder]);
    return join(folder, readdirSync(folder)[0]);
  },
  // This installs what is committed.
  "a git URL": async () => `git+${pathToFileURL(process.cwd())}`,
};

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  folder: async ({}, use) => {
    const folder = temporaryFolder();
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },
});

for (const [source, locate] of Object.entries(SOURCES)) {
  test(`installed from ${source}, Winnow scans, and serves the whole demo`, async ({ browser, folder }) => {
    test.slow();
    const from = await locate(folder);
    const project = join(folder, "a new project");
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), "{}");
    const run = inFolder(project);
    await run("npm", ["install", "--no-audit", "--no-fund", from]);

    writeFiles(join(project, "specs"), { ...SPECS_FILES, ...ORCHESTRATION_FILES });
    const scan = await run("npx", ["winnow", "scan", "--specs", "specs", "--orchestration", "specs", "--json"]);
    expect(JSON.parse(scan.stdout).candidates).toContainEqual(
      expect.objectContaining({ retire: [expect.objectContaining({ test_id: ORPHAN })] }),
    );

    const server = run({ detached: true, reject: false })("npx", ["winnow", "serve", "--demo", "--port", "0"]);
    try {
      const [url, link] = (await greetingOf(server)).match(/http\S+/g);
      const page = await browser.newPage({ baseURL: url });
      await page.goto(link);
      await page.waitForURL("**/w/demo");
      const links = page.getByRole("navigation").getByRole("link");
      const paths = await links.evaluateAll((all) => all.map((each) => each.getAttribute("href")));
      expect(paths.length).toBeGreaterThan(10);
      for (const path of paths) expect((await page.goto(path)).status(), path).toBe(200);

      // These findings need the parser's WebAssembly, on the engine thread.
      await page.goto("/w/demo/candidates?in=code");
      await expect(page.getByRole("link", { name: /working test set-up/ })).toBeVisible();
      await startPass(page);
      await decideAll(page, "Accept");
      await approveAndOpenPullRequest(page);
    } finally {
      // npx does not pass a signal on, so its whole group gets one, as from a terminal.
      process.kill(-server.pid, "SIGINT");
      await server;
    }
  });
}
