import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { withWorkbench } from "@/lib/adapters/commands/workbench";
import { findChromium } from "@/scripts/chromium";
import { GitRepository } from "@/testing/git-repository";
import { LEND_PACKAGES } from "@/testing/runners";
import { scenarioOf } from "@/testing/scenarios";
import { runScenario } from "./scenario";
import { withStage } from "./stage";

const folder = mkdtempSync(join(tmpdir(), "winnow-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

const FILES = {
  "server.cjs": `require("http").createServer((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<h1>Cart</h1>")).listen(process.env.PORT, "127.0.0.1");`,
  "web/playwright.config.ts": `import { defineConfig } from "@playwright/test";
    export default defineConfig({
      testDir: "./e2e",
      globalSetup: "./set-up",
      webServer: { command: "exit 1" },
      projects: [{ name: "narrow", use: { baseURL: "about:blank", viewport: { width: 300, height: 200 } } }],
    });`,
  "web/set-up.ts": 'export default (): void => { process.env.HEADING = "Cart"; };',
  "web/e2e/cart (new).spec.ts": `import { expect, test } from "@playwright/test";
    test("shows the cart", async ({ page }) => {
      await page.goto("/");
      expect([await page.textContent("h1"), page.viewportSize()?.width]).toEqual([process.env.HEADING, 300]);
    });
    test("adds up", () => expect(1 + 1).toBe(3));
    test.skip("pays", () => {});`,
};
// biome-ignore lint/suspicious/noTemplateCurlyInString: a request writes its placeholders so.
const app = { start: "node server.cjs", ready: "http://127.0.0.1:${PORT}/", readyWithinSeconds: 120 };

test("a spec runs with the repository's Playwright and settings, against the application that Winnow started", async () => {
  vi.stubEnv("CHROMIUM_PATH", findChromium());
  const ref = { gitDir: folder, commit: new GitRepository(folder, false).commit(FILES) };
  await withWorkbench(ref, { timeLimitMs: 240_000, variables: ["CHROMIUM_PATH"] }, (bench) =>
    withStage(bench, { app, round: 0, keepEvidence: async () => {} }, async (stage) => {
      const run = (spec) =>
        runScenario(stage, scenarioOf("cart", [{ kind: "playwright", spec, expect: {}, save: {} }]));
      const spec = "web/e2e/cart (new).spec.ts";
      expect((await run("web/e2e/none.spec.ts")).actual).toContain("the repository has no web/e2e/none.spec.ts");
      expect((await run(spec)).actual).toContain("Playwright is not installed");
      await stage.run(LEND_PACKAGES);

      const both = await run(spec);
      expect(both.actual).toMatch(/^Step 1, [^;]+: "adds up" failed: [^;]+Expected: 3/);
      expect(new Set(both.evidence.map(({ mediaType }) => mediaType))).toEqual(
        new Set(["text/plain", "image/png", "application/zip"]),
      );
      expect(await run(`${spec}:2`)).toMatchObject({ status: "passed", actual: `${spec}:2 passed 1 test.` });
      expect(await run(`${spec}:7`)).toMatchObject({
        status: "failed",
        actual: expect.stringContaining("ran no test, and skipped 1"),
      });
    }),
  );
});
