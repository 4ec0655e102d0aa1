import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";

export const winnow = (args, env = {}) => execa("node", ["dist/cli.js", ...args], { env, reject: false });

/** Starts the built server on a free port, and resolves once it has printed its sign-in link. */
export async function startServer(args = [], folder = mkdtempSync(join(tmpdir(), "winnow-e2e-"))) {
  const dataDir = join(folder, "data");
  const process = winnow(["serve", "--port", "0", "--data-dir", dataDir, ...args], { DATABASE_URL: "" });
  const link = await new Promise((resolve, reject) => {
    let printed = "";
    process.stdout.on("data", (chunk) => {
      printed += chunk;
      const match = /(http\S+token=\S+)\s/.exec(printed);
      if (match) resolve(match[1]);
    });
    process.then(({ stderr }) => reject(new Error(`The server stopped: ${stderr}`)));
  });
  const stop = (signal = "SIGTERM") => {
    process.kill(signal);
    return process;
  };
  return {
    link,
    url: new URL(link).origin,
    folder,
    dataDir,
    stop,
    async remove() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
