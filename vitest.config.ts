import { defineConfig } from "vitest/config";

const PURE = "lib/{engines,formats}/**/*.test.ts";
/** These need PostgreSQL, Gitea or a download, and are left to `npm run test:services`. */
const WITH_SERVERS = "**/*.services.test.ts";
/** These kill and restart processes on PostgreSQL, and are left to `npm run test:recovery`. */
const WITH_KILLS = "**/*.recovery.test.ts";
/** These need pytest, Go or another project's runner, and are left to `npm run test:runners`. */
const WITH_RUNNERS = "**/*.runners.test.ts";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    projects: [
      { extends: true, test: { name: "pure", include: [PURE] } },
      {
        extends: true,
        test: {
          name: "parts",
          include: ["{app,components,lib,testing}/**/*.test.ts"],
          exclude: [PURE, WITH_SERVERS, WITH_KILLS, WITH_RUNNERS],
        },
      },
      { extends: true, test: { name: "services", include: [`{lib,testing}/${WITH_SERVERS}`] } },
      { extends: true, test: { name: "recovery", include: [`lib/${WITH_KILLS}`] } },
      { extends: true, test: { name: "runners", include: [`lib/${WITH_RUNNERS}`] } },
    ],
    // Importing the services takes longer than many a file's tests, and what they keep is keyed by content or workspace.
    isolate: false,
    unstubEnvs: true,
    globalSetup: ["testing/provide-databases.ts"],
    setupFiles: ["testing/setup.ts"],
    // A test's database is gone before optimising its WebAssembly would pay.
    execArgv: ["--liftoff-only"],
    // Service tests mostly wait for git, so they can have every core.
    maxWorkers: "100%",
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
