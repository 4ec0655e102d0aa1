import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/chromium";

/** A test's page is gone before optimising its scripts, or keeping its heap small, would pay. */
const SHORT_LIVED_PAGES = "--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=32";

export default defineConfig({
  projects: [
    {
      name: "dashboard",
      testDir: "e2e",
      testIgnore: "**/e2e/{services,recovery,runners,install}/**",
      outputDir: "test-results/dashboard",
    },
    { name: "services", testDir: "e2e/services", outputDir: "test-results/services" },
    { name: "recovery", testDir: "e2e/recovery", outputDir: "test-results/recovery" },
    { name: "runners", testDir: "e2e/runners", outputDir: "test-results/runners" },
    { name: "install", testDir: "e2e/install", outputDir: "test-results/install" },
  ],
  workers: 2,
  forbidOnly: !!process.env.CI,
  // Generous, since CI runs both projects at once on two cores.
  timeout: 400_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 60_000,
    // A turning spinner keeps the browser drawing for as long as a test waits.
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: ["--disable-quic", "--disable-gpu", `--js-flags=${SHORT_LIVED_PAGES}`],
    },
  },
});
