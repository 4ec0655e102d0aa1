import { createHash } from "node:crypto";
import { once } from "node:events";
import { realpath, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import lockfile from "proper-lockfile";

const LONGEST_SOCKET_PATH = 100;

function socketPathOf(folder: string): string {
  const name = `winnow-${createHash("sha256").update(folder).digest("hex").slice(0, 24)}`;
  if (process.platform === "win32") return `\\\\.\\pipe\\${name}`;
  const inside = join(folder, "lock");
  return Buffer.byteLength(inside) <= LONGEST_SOCKET_PATH ? inside : join(tmpdir(), name);
}

async function isAnswering(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    return !["ENOENT", "ECONNREFUSED", "ENOTSOCK"].includes((error as NodeJS.ErrnoException).code ?? "");
  } finally {
    socket.destroy();
  }
}

/**
 * Two processes on one embedded database lose writes without a word. The lock is a listening socket: the system closes
 * it when its process dies, so neither a crash nor a reused process id can leave it held.
 */
export async function lockFolder(
  folder: string,
  refusal = `Another Winnow is already using the data folder ${folder}. Stop it, choose another --data-dir, or set DATABASE_URL to share a PostgreSQL server.`,
): Promise<() => Promise<void>> {
  const path = socketPathOf(await realpath(folder));
  // Two starters could otherwise both find the socket dead, and each replace it.
  const endTurn = await lockfile.lock(folder, {
    lockfilePath: join(folder, "lock.turn"),
    stale: 5000,
    retries: { retries: 40, maxTimeout: 250, minTimeout: 50 },
  });
  try {
    if (await isAnswering(path)) throw new Error(refusal);
    if (process.platform !== "win32") await rm(path, { force: true });
    const server = createServer((socket) => socket.destroy()).listen(path);
    await once(server.unref(), "listening");
    return async () => void (await once(server.close(), "close"));
  } finally {
    await endTurn();
  }
}
