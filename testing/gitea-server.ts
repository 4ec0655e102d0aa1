import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { freePort } from "@/lib/adapters/loopback/port";

export interface GiteaServer {
  siteUrl: string;
  folder: string;
  /** Runs one of Gitea's own commands, and returns its last line. Warnings come before it. */
  run(...args: string[]): Promise<string>;
  stop(): Promise<void>;
}

const settings = (folder: string, port: number): string => `
RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[repository]
ROOT = ${join(folder, "repositories")}
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[webhook]
ALLOWED_HOST_LIST = loopback
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Error
`;

export async function startGiteaServer(): Promise<GiteaServer> {
  const [folder, port] = [mkdtempSync(join(tmpdir(), "winnow-gitea-")), await freePort()];
  const [config, siteUrl] = [join(folder, "app.ini"), `http://127.0.0.1:${port}`];
  writeFileSync(config, settings(folder, port));
  // Every push starts Gitea three more times, as hooks, and those are quicker for collecting less garbage.
  const env = { GOGC: "800", PATH: process.env.PATH, HOME: folder, USER: userInfo().username, GITEA_WORK_DIR: folder };
  const gitea = execa({ cwd: folder, env, extendEnv: false, all: true });
  const command = (args: string[]) => gitea(process.env.GITEA_PATH ?? "gitea", ["--config", config, ...args]);

  const server = command(["web"]);
  let failure: Error | undefined;
  const ended = server.catch((error) => {
    failure = error;
  });
  async function stop(): Promise<void> {
    server.kill("SIGKILL");
    await ended;
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  while (!(await fetch(`${siteUrl}/api/v1/version`).catch(() => null))?.ok) {
    if (failure) {
      await stop();
      throw new Error(`Gitea did not start. It must be on the PATH, or named by GITEA_PATH. ${failure.message}`);
    }
    await sleep(100);
  }
  return { siteUrl, folder, stop, run: async (...args) => (await command(args)).stdout.split("\n").at(-1) ?? "" };
}
