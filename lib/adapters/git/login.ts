import { mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface GitLogin {
  username: string;
  password: string;
}

const PREFIX = "winnow-login-";
/** Longer than git is ever allowed to run. */
const LONGEST_USE_MS = 15 * 60_000;

export const basicAuthOf = ({ username, password }: GitLogin): string =>
  Buffer.from(`${username}:${password}`).toString("base64");

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Removes the files of processes that were killed while git ran. Age tells when a process id has been used again. */
export async function clearLeftoverLogins(): Promise<void> {
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    if (!name.startsWith(PREFIX)) continue;
    const folder = join(tmpdir(), name);
    const age = Date.now() - ((await stat(folder).catch(() => null))?.mtimeMs ?? 0);
    if (age < LONGEST_USE_MS && isRunning(Number.parseInt(name.slice(PREFIX.length), 10))) continue;
    // It fails for another account's, which is that account's to clear.
    await rm(folder, { recursive: true, force: true }).catch(() => {});
  }
}

/** Empty values clear what the account's own configuration has. Git would send the header on to a redirect's host. */
const configOf = (url: string, login: GitLogin): string => `[credential]
helper =
[http ${JSON.stringify(url)}]
followRedirects = false
extraHeader =
extraHeader = Authorization: Basic ${basicAuthOf(login)}
`;

/**
 * Gives `work` the variables that make git sign in at this URL alone. Other processes can see arguments and
 * environments, so the login itself is in a private file, which lasts only as long as the work.
 */
export async function withLogin<T>(
  url: string,
  login: GitLogin,
  work: (env: Record<string, string>) => Promise<T>,
): Promise<T> {
  await clearLeftoverLogins();
  const folder = await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`));
  try {
    const file = join(folder, "config");
    await writeFile(file, configOf(url, login), { mode: 0o600 });
    return await work({ GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "include.path", GIT_CONFIG_VALUE_0: file });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
