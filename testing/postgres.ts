import { randomBytes } from "node:crypto";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { freePort } from "@/lib/adapters/loopback/port";

const DEBIAN_FOLDER = "/usr/lib/postgresql";
const NOBODY = 65_534;

export interface Postgres {
  port: string;
  /** Returns the URL of a new, empty database. */
  createDatabase(): string;
  stop(): void;
  start(): void;
  remove(): void;
}

/** Debian keeps the server's programs off the PATH. */
function programPath(name: string): string {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort((a, b) => Number(b) - Number(a)) : [];
  return versions.map((version) => join(DEBIAN_FOLDER, version, "bin", name)).find(existsSync) ?? name;
}

/** Returns the URL of a new, empty database on the server at that port. */
export function createDatabase(port: string): string {
  const name = `winnow_${randomBytes(6).toString("hex")}`;
  execaSync(programPath("createdb"), ["-h", "127.0.0.1", "-p", port, "-U", "winnow", name]);
  return `postgresql://winnow@127.0.0.1:${port}/${name}`;
}

/** A real PostgreSQL server on loopback, in a temporary folder. */
export async function startPostgres(): Promise<Postgres> {
  const folder = mkdtempSync(join(tmpdir(), "winnow-postgres-"));
  // PostgreSQL refuses to run as root.
  const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (account.uid) chownSync(folder, NOBODY, NOBODY);
  const run = (name: string, ...args: string[]): void =>
    void execaSync(programPath(name), args, { cwd: folder, ...account, stdout: "ignore" });
  const [data, port] = [join(folder, "data"), String(await freePort())];
  const settings = `-h 127.0.0.1 -p ${port} -k ${folder} -c fsync=off -c jit=off -c max_connections=300`;
  const start = (): void => run("pg_ctl", "start", "--wait", "-D", data, "-l", join(folder, "log"), "-o", settings);
  const stop = (): void => run("pg_ctl", "stop", "--wait", "-D", data, "-m", "fast");

  run("initdb", "-D", data, "--username=winnow", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync");
  start();
  return {
    port,
    start,
    stop,
    createDatabase: () => createDatabase(port),
    remove() {
      stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
