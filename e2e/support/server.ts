import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";

/** A test's database is gone before optimising its WebAssembly would pay. */
const NO_WASM_OPTIMIZING = "--liftoff-only";

/** A developer's own database must never be the one under test, and Playwright's forced colours can draw a warning. */
export const winnow = (args, env = {}) =>
  execa("node", [NO_WASM_OPTIMIZING, "dist/cli.js", ...args], {
    env: { DATABASE_URL: "", FORCE_COLOR: undefined, ...env },
    reject: false,
  });

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), "winnow-e2e-"));

/** Starts a long-running command, and resolves once it says that it is running. */
export async function startProcess(args, env = {}) {
  const process = winnow(args, env);
  const greeting = await new Promise((resolve, reject) => {
    process.stdout.on("data", (chunk) => /is running/.test(chunk) && resolve(String(chunk)));
    process.then(({ stderr }) => reject(new Error(`winnow ${args[0]} stopped: ${stderr}`)));
  });
  return {
    greeting,
    stop(signal = "SIGTERM") {
      process.kill(signal);
      return process;
    },
  };
}

/** Starts the built server on a free port. */
export async function startServer(args = [], { folder = temporaryFolder(), env = {} } = {}) {
  const dataDir = join(folder, "data");
  const { greeting, stop } = await startProcess(["serve", "--port", "0", "--data-dir", dataDir, ...args], env);
  const [url, link] = greeting.match(/http\S+/g);
  return {
    url,
    link,
    folder,
    dataDir,
    stop,
    async remove() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
