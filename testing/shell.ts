import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, openSync, readFileSync, readSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const quote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** Named pipes, unlike a child's own, can be read synchronously. The shell ends when this process's end of one closes. */
function startShell(): { folder: string; commands: number; statuses: number } {
  const folder = mkdtempSync(join(tmpdir(), "winnow-shell-"));
  execFileSync("mkfifo", ["commands", "statuses"], { cwd: folder });
  const env = { PATH: process.env.PATH } as unknown as NodeJS.ProcessEnv;
  spawn("sh", ["-c", 'sh <commands >statuses; rm -r "$0"', folder], { cwd: folder, env, stdio: "ignore" }).unref();
  return {
    folder,
    commands: openSync(join(folder, "commands"), "w"),
    statuses: openSync(join(folder, "statuses"), "r"),
  };
}

let shell: ReturnType<typeof startShell> | undefined;

/** Like `execFileSync`, but from one small shell: starting a program from a process that holds a database is slow. */
export function runInShell(cwd: string, words: string[], env: Record<string, string>): Buffer {
  shell ??= startShell();
  const settings = Object.entries(env).map(([name, value]) => `${name}=${quote(value)}`);
  const command = `cd ${quote(resolve(cwd))} && ${settings.join(" ")} ${words.map(quote).join(" ")}`;
  writeSync(shell.commands, `(${command}) </dev/null >stdout 2>stderr; echo $?\n`);
  const reply = Buffer.alloc(8);
  const status = reply.toString("latin1", 0, readSync(shell.statuses, reply));
  if (status !== "0\n") throw new Error(`${words.join(" ")} failed: ${readFileSync(join(shell.folder, "stderr"))}`);
  return readFileSync(join(shell.folder, "stdout"));
}
