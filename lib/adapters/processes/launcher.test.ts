import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { beforeAll, describe, expect, test } from "vitest";
import { runCommand, runHere } from "./command";
import { startLauncher } from "./launcher";

const COMMAND = { program: "sh", cwd: tmpdir(), env: { PATH: process.env.PATH }, input: "", timeLimitMs: 60_000 };
const commandFor = (script, changes) => ({ ...COMMAND, args: ["-c", script], mostBytes: 1e7, ...changes });

async function sh(run, script, changes = {}) {
  const chunks = [];
  const ending = await run(commandFor(script, changes), (chunk) => chunks.push(chunk));
  return { ...ending, stdout: Buffer.concat(chunks).toString("latin1") };
}

const parentOfCommands = async () => Number((await sh(runCommand, "echo $PPID")).stdout);
const untilLaunched = () => expect.poll(parentOfCommands, { timeout: 30_000 }).not.toBe(process.pid);
const isRunning = (pid) => existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
const untilEnded = (pids) => expect.poll(() => pids.filter(isRunning), { timeout: 30_000 }).toEqual([]);

/** A process that runs the script through a launcher of its own. */
function startParent(script) {
  const code = `
    import { runCommand } from "./lib/adapters/processes/command";
    import { startLauncher } from "./lib/adapters/processes/launcher";
    startLauncher();
    const command = ${JSON.stringify(commandFor(`[ $PPID != $OWN ] && ${script}`))};
    command.env.OWN = process.pid;
    while ((await runCommand(command, (chunk) => process.stdout.write(chunk))).exitCode);`;
  return spawn(process.execPath, ["--import", "tsx", "--input-type=module", "--eval", code]);
}

describe.runIf(process.platform === "linux")("the launcher", () => {
  beforeAll(startLauncher);

  test.each([
    ["runs", runCommand],
    ["can be done without for", runHere],
  ])("%s a command with its own bytes, environment and limits", async (_, run) => {
    await untilLaunched();
    const input = randomBytes(2_000_000);
    const [echoed, failed] = await Promise.all([sh(run, "cat", { input }), sh(run, "echo no >&2; exit 3", { input })]);
    expect(echoed.stdout === input.toString("latin1")).toBe(true);
    expect(failed).toMatchObject({ exitCode: 3, stderr: "no\n" });
    expect((await sh(run, "", { program: "/usr/bin/env", args: [], env: { A: "b" } })).stdout).toBe("A=b\n");
    for (const [failure, script, changes] of [
      ["ETIMEDOUT", "exec sleep 60", { timeLimitMs: 20 }],
      ["too much output", "exec yes", { mostBytes: 1000 }],
      ["SIGKILL", "kill -9 $$", {}],
      ["ENOENT", "", { cwd: "/no/such/folder" }],
      ["ENOTDIR", "", { cwd: import.meta.filename }],
    ]) {
      expect(await sh(run, script, changes)).toMatchObject({ exitCode: undefined, failure });
    }
  });

  test("is replaced when it dies, and what it was running fails and is stopped", async () => {
    await untilLaunched();
    const launcher = await parentOfCommands();
    let child = 0;
    const ending = await runCommand(commandFor("echo $$; exec sleep 60"), (chunk) => {
      child = Number(chunk);
      process.kill(launcher, "SIGKILL");
    });
    expect(ending).toMatchObject({ exitCode: undefined, failure: "interrupted" });
    await untilEnded([child]);
    await untilLaunched();
  });

  test("keeps its parent alive only while a command runs", async () => {
    const parent = startParent("sleep 0.1 && echo $PPID");
    const [[launcher], [exitCode]] = await Promise.all([once(parent.stdout, "data"), once(parent, "exit")]);
    expect(exitCode).toBe(0);
    await untilEnded([Number(launcher)]);
  });

  test("ends, with its commands, when its parent is killed", async () => {
    const parent = startParent("echo $PPID $$ && exec sleep 60");
    const pids = String(await once(parent.stdout, "data"))
      .split(" ")
      .map(Number);
    expect(pids.map(isRunning)).toEqual([true, true]);
    parent.kill("SIGKILL");
    await untilEnded(pids);
  });
});
