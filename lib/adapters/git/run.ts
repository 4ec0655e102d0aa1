import { devNull } from "node:os";
import { type Command, runCommand } from "../processes/command";

export interface GitOptions {
  cwd: string;
  input?: string | Uint8Array;
  env?: Record<string, string>;
}

const asFlags = (settings: string[]): string[] => settings.flatMap((setting) => ["-c", setting]);

/** Keeps a repository from running its own code. */
export const NO_HOOKS = asFlags([`core.hooksPath=${devNull}`, "core.fsmonitor=false"]);

/** Also keeps the account's git configuration from altering bytes or output. */
const SAFE_CONFIG = [
  ...NO_HOOKS,
  ...asFlags(["core.autocrlf=false", "core.quotePath=false", "commit.gpgSign=false", "log.showSignature=false"]),
  ...asFlags(["log.follow=false", "log.showRoot=true", "gc.autoDetach=false"]),
];

export const OBJECT_ID = /^[0-9a-f]{40,64}$/;

const TIME_LIMIT_MS = 10 * 60_000;
const MOST_OUTPUT_BYTES = 512 * 1024 * 1024;
const INHERITED =
  /^(?:PATH|HOME|USERPROFILE|SYSTEMROOT|TMPDIR|TEMP|XDG_CONFIG_HOME|SSH_AUTH_SOCK|GIT_SSH_COMMAND|GIT_SSL_CAINFO|SSL_CERT_FILE|(?:HTTPS?|NO|ALL)_PROXY)$/i;

/** Git gets only what it needs of the environment, which may hold Winnow's own secrets. */
function gitEnvironment(extra: Record<string, string> = {}): NodeJS.ProcessEnv {
  const names = Object.keys(process.env).filter((name) => INHERITED.test(name));
  const inherited = Object.fromEntries(names.map((name) => [name, process.env[name]]));
  const own = {
    LC_ALL: "C",
    GIT_TERMINAL_PROMPT: "0",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_ALLOW_PROTOCOL: "file:http:https:ssh:git",
  };
  return { ...inherited, ...own, ...extra } as unknown as NodeJS.ProcessEnv;
}

export interface GitResult {
  exitCode: number | undefined;
  stdout: Buffer;
  /** Git's complaint, on one line and without advice meant for a terminal. */
  cause: string;
}

export const gitCommand = (args: string[], { cwd, input = "", env }: GitOptions): Command => ({
  program: "git",
  args: [...SAFE_CONFIG, ...args],
  cwd,
  env: gitEnvironment(env),
  input,
  timeLimitMs: TIME_LIMIT_MS,
  mostBytes: MOST_OUTPUT_BYTES,
});

export async function tryGit(args: string[], options: GitOptions): Promise<GitResult> {
  const chunks: Buffer[] = [];
  const { exitCode, failure, stderr } = await runCommand(gitCommand(args, options), (chunk) => chunks.push(chunk));
  const complaint = stderr
    .split("\n")
    .filter((line) => line.trim() !== "" && !/^(?:hint:|Please make sure|and the repository exists)/.test(line))
    .map((line) => line.replace(/^(?:fatal|error): /, "").trim())
    .join("\n")
    // git often ends a sentence with no full stop.
    .replace(/(?<=\w)\n(?=[A-Z])/g, ". ")
    .replaceAll("\n", " ");
  const silence =
    failure === "ETIMEDOUT"
      ? "git did not answer within ten minutes"
      : `git ${args[0]} failed (${failure ?? exitCode})`;
  return { exitCode, stdout: Buffer.concat(chunks), cause: complaint || silence };
}

export async function gitBytes(args: string[], options: GitOptions): Promise<Buffer> {
  const result = await tryGit(args, options);
  if (result.exitCode !== 0) throw new Error(result.cause);
  return result.stdout;
}

export async function git(args: string[], options: GitOptions): Promise<string> {
  return (await gitBytes(args, options)).toString().trimEnd();
}
