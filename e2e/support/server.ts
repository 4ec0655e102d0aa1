import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { copyBlankDatabase } from "@/testing/blank-database";

/** A test's database is gone before optimising its WebAssembly would pay. */
const NO_WASM_OPTIMIZING = "--liftoff-only";

/** A developer's own database must never be the one under test, and Playwright's forced colours can draw a warning. */
export const winnow = (args, env = {}, preload = undefined) =>
  execa("node", [NO_WASM_OPTIMIZING, ...(preload ? ["--import", preload] : []), "dist/cli.js", ...args], {
    ipc: !!preload,
    env: { DATABASE_URL: "", FORCE_COLOR: undefined, ...env },
    reject: false,
  });

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), "winnow-e2e-"));

export const greetingOf = (process) =>
  new Promise((resolve, reject) => {
    process.stdout.on("data", (chunk) => /is running/.test(chunk) && resolve(String(chunk)));
    process.then(({ command, stderr }) => reject(new Error(`${command} stopped: ${stderr}`)));
  });

/** Starts a long-running command, and resolves once it says that it is running. */
export async function startProcess(args, env = {}, preload = undefined) {
  const process = winnow(args, env, preload);
  return {
    greeting: await greetingOf(process),
    /** Sends the preloaded module a message, and returns its reply. */
    ask: async (message) => (await Promise.all([process.getOneMessage(), process.sendMessage(message)]))[0],
    stop(signal = "SIGTERM") {
      process.kill(signal);
      return process;
    },
  };
}

/** Starts the built server on a free port. Only a first start makes its own embedded database, which takes seconds. */
export async function startServer(args = [], { folder = temporaryFolder(), env = {}, preload, isFirstStart } = {}) {
  const dataDir = join(folder, "data");
  if (!isFirstStart && !env.DATABASE_URL && !existsSync(dataDir)) await copyBlankDatabase(dataDir);
  const serveOn = (port) => startProcess(["serve", "--port", port, "--data-dir", dataDir, ...args], env, preload);
  let running = await serveOn("0");
  const [url, link] = running.greeting.match(/http\S+/g);
  return {
    url,
    link,
    folder,
    dataDir,
    ask: (message) => running.ask(message),
    stop: (signal) => running.stop(signal),
    /** A new process takes over the same data and address. */
    async restart() {
      await running.stop();
      running = await serveOn(new URL(url).port);
    },
    async remove() {
      await running.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
