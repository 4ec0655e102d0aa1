import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{app,lib}/**/*.test.ts", "testing/**/*.test.ts"],
    setupFiles: ["testing/setup.ts"],
    // Service tests mostly wait for git, so they can have every core.
    maxWorkers: "100%",
    testTimeout: 90_000,
    hookTimeout: 90_000,
  },
});
