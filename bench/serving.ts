import { join } from "node:path";
import { execa, execaNode } from "execa";
import { encode } from "next-auth/jwt";
import type { User } from "@/lib/adapters/database/client";
import { packageRoot } from "@/lib/adapters/package-root";
import { sessionOf } from "@/lib/services/access/session";

export const SESSION_COOKIE = "authjs.session-token";

export interface Serving {
  url: string;
  /** The resident memory of the server and of the processes that it has started. */
  residentMb(): Promise<number>;
  /** Returns what the server logged. */
  stop(signal?: NodeJS.Signals): Promise<string>;
}

interface ServingOptions {
  dataDir: string;
  databaseUrl?: string;
  port?: number;
  args?: string[];
}

/** The value of a signed-in user's session cookie. */
export const sessionToken = (user: User, secret: string): Promise<string> =>
  encode({ token: { winnow: sessionOf(user, "link") }, secret, salt: SESSION_COOKIE });

async function residentMb(pid: number | undefined): Promise<number> {
  const { stdout } = await execa("ps", ["-A", "-o", "pid=,ppid=,rss="], { lines: true });
  const processes = stdout.map((line) => line.trim().split(/\s+/).map(Number));
  return processes.reduce((sum, [id, parent, kb = 0]) => (id === pid || parent === pid ? sum + kb / 1024 : sum), 0);
}

/** Starts the built server on loopback, and resolves once it says that it is running. */
export async function startServing({
  dataDir,
  databaseUrl = "",
  port = 0,
  args = [],
}: ServingOptions): Promise<Serving> {
  const command = ["serve", "--host", "127.0.0.1", "--port", String(port), "--data-dir", dataDir, ...args];
  const options = { nodeOptions: [], env: { DATABASE_URL: databaseUrl }, reject: false };
  const server = execaNode(join(packageRoot(), "dist/cli.js"), command, options);
  const url = await new Promise<string>((resolve, reject) => {
    server.stdout.on("data", (chunk) => {
      const address = /running at (\S+)/.exec(chunk)?.[1];
      if (address) resolve(address);
    });
    server.then(({ stderr }) => reject(new Error(`The server stopped: ${stderr}`)));
  });
  return {
    url,
    residentMb: () => residentMb(server.pid),
    async stop(signal = "SIGTERM") {
      server.kill(signal);
      const ending = await server;
      const isOwnEnd = signal === "SIGKILL" && ending.signal !== signal;
      return isOwnEnd ? `${ending.stderr}\nIt had ended with ${ending.signal ?? ending.exitCode}.` : ending.stderr;
    },
  };
}
