import { chmodSync } from "node:fs";
import { build } from "esbuild";

// Splitting keeps the server's code out of the commands that only read, so those start quickly.
await build({
  entryPoints: { cli: "lib/cli/main.ts", "engine-thread": "lib/services/scan/engine-tasks.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
});
chmodSync("dist/cli.js", 0o755);
