import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import manifest from "@/package.json";
import { lazyLibraries } from "./lazy-libraries";

// Chunks are named by their content, so old ones would pile up.
rmSync("dist", { recursive: true, force: true });
// Splitting keeps the server's code out of the commands that only read.
await build({
  entryPoints: {
    cli: "lib/cli/main.ts",
    "engine-thread": "lib/services/scan/engine-tasks.ts",
    "reader-thread": "lib/services/intake/reader-tasks.ts",
    launcher: "lib/adapters/processes/launcher-main.ts",
    supervisor: "lib/adapters/commands/supervisor-main.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // The other libraries are bundled: as hundreds of small files, they would take longer to load than a scan of a small suite.
  external: Object.keys(manifest.dependencies),
  plugins: [await lazyLibraries("dist")],
  // The bundled CommonJS libraries require Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
chmodSync("dist/cli.js", 0o755);
