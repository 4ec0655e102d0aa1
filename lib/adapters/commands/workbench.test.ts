import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { GitRepository, writeFiles } from "@/testing/git-repository";
import { clearLeftoverRuns } from "./folder";
import { describeProcess } from "./offspring";
import { withWorkbench } from "./workbench";

const scratch = mkdtempSync(join(tmpdir(), "winnow-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const shop = new GitRepository(join(scratch, "shop"), false);
writeFiles(shop.checkout, { "api/a.txt": "a\n", ".gitattributes": "*.txt filter=shout\n" });
const LINKS = { within: "api", self: ".", later: "api/built", out: scratch, up: "..", sly: "self/../x", via: "out/x" };
for (const [name, target] of Object.entries(LINKS)) symlinkSync(target, join(shop.checkout, name));
const ref = { gitDir: shop.location, commit: shop.commit({}) };

const onBench = (options, work) => withWorkbench(ref, { timeLimitMs: 60_000, ...options }, work);
const sh = (bench, script, more) => bench.run({ words: ["sh", "-c", script], ...more });
const alive = (pids) => pids.filter((pid) => describeProcess(pid));
const pidsIn = (text) => text.match(/\d+/g).map(Number);

/** Starts a child, a daemon, and a daemon with no environment, and writes their ids once all are there. */
const BROOD = `
  sleep 600 & echo $! > pids
  (setsid sh -c 'cd /; echo $$ >> "$0"; exec sleep 600' "$PWD/pids" &)
  (setsid env -i sh -c 'echo $$ >> pids; exec sleep 600' &)
  until [ $(wc -l < pids) = 3 ]; do sleep 0.02; done
  echo $$ $(cat pids) | tee "$TOLD.part"; mv "$TOLD.part" "$TOLD"`;

let count = 0;
function brood() {
  const file = join(scratch, `told-${++count}`);
  const started = async () => {
    await expect.poll(() => existsSync(file), { timeout: 60_000 }).toBe(true);
    return pidsIn(readFileSync(file, "utf8"));
  };
  return { env: { TOLD: file }, started };
}

describe.runIf(process.platform === "linux")("a workbench", () => {
  test("is a checkout with no filter, no way back and no link that leads out, and is removed", async () => {
    writeFileSync(join(scratch, ".gitconfig"), '[filter "shout"]\nsmudge = tr a-z A-Z\n');
    vi.stubEnv("HOME", scratch);
    const repository = await onBench({ folder: "within" }, async (bench) => {
      expect(readdirSync(bench.repository).filter((name) => name in LINKS)).toEqual(["later", "self", "within"]);
      expect((await sh(bench, "cat a.txt; git rev-parse HEAD")).log).toBe(`a\n${ref.commit}\n`);
      expect(await sh(bench, `grep -rl ${scratch} ../.git`)).toMatchObject({ exitCode: 1, log: "" });
      await sh(bench, `ln -s ${scratch} built; mkdir -p kept/in; chmod 0 kept`);
      for (const folder of ["later", "..", "/", "api/a.txt", "missing"])
        await expect(sh(bench, "true", { folder })).rejects.toThrow("is not a folder inside the repository");
      expect(await bench.locate("later/.gitconfig")).toBeNull();
      return bench.repository;
    }).finally(vi.unstubAllEnvs);
    expect(existsSync(dirname(repository))).toBe(false);
    expect(existsSync(join(scratch, ".gitconfig"))).toBe(true);
  });

  test("lets through only the allowed variables, never Winnow's own, and hides their values", async () => {
    const secret = "postgres://winnow:hunter2@db/winnow";
    const server = { DATABASE_URL: secret, ALIAS: `${secret}?a`, WINNOW_SECRET: "s", NPM_TOKEN: "npm_12345678" };
    for (const [name, value] of Object.entries({ ...server, OTHER: "x" })) vi.stubEnv(name, value);
    await onBench({ variables: Object.keys(server), cache: join(scratch, "cache") }, async (bench) => {
      const { output, log } = await bench.run({ words: ["env"], keepsOutput: true });
      expect(output).toContain("NPM_TOKEN=npm_12345678\n");
      expect(output).toContain(`HOME=${dirname(bench.repository)}/home\n`);
      expect(output).toContain(`npm_config_cache=${scratch}/cache/npm\n`);
      expect(output).not.toMatch(/hunter2|WINNOW_SECRET|OTHER|node_modules\/\.bin/);
      expect(log).toContain("NPM_TOKEN=[hidden]\n");
    }).finally(vi.unstubAllEnvs);
  });

  test("keeps arguments as text, behind the wrapper, and passes input", async () => {
    await onBench({ wrapper: ["env", "PLACE={cwd}"] }, async (bench) => {
      const words = ["sh", "-c", 'echo "$PLACE $0"; cat; exit 3', "$(id); `id` {cwd}"];
      expect(await bench.run({ words, input: "{}" })).toMatchObject({
        ending: "exited",
        exitCode: 3,
        log: `${bench.repository} $(id); \`id\` {cwd}\n{}`,
      });
    });
  });

  test("keeps the head and tail of a flood, and says why a command did not run to its end", async () => {
    await onBench({}, async (bench) => {
      const { log, output } = await sh(bench, "echo first; yes | head -c 40000000; echo last", { keepsOutput: true });
      expect(log).toMatch(/^first\n[y\n]+\[39,934,\d+ bytes left out\]\n[y\n]+last\n$/);
      expect(output).toBeNull();
      expect(await sh(bench, "kill -9 $$")).toMatchObject({ ending: "killed", exitCode: null });
      for (const words of [["no-such-program"], ["echo", "\0"]])
        expect(await bench.run({ words })).toMatchObject({
          ending: "not_started",
          log: expect.stringContaining("could not be started"),
        });
    });
  });

  test("ends all that a command started when it exits, but not what another is running", async () => {
    await onBench({}, async (bench) => {
      const { exitCode, log } = await sh(bench, BROOD, brood());
      expect([exitCode, pidsIn(log).length, alive(pidsIn(log))]).toEqual([0, 4, []]);
      const waiting = sh(bench, "until [ -e go ]; do sleep 0.02; done");
      await sh(bench, "true");
      writeFileSync(join(bench.repository, "go"), "");
      expect((await waiting).exitCode).toBe(0);
    });
  });

  test("stops a command at its time limit", async () => {
    const { ending } = await onBench({ timeLimitMs: 50 }, (bench) => sh(bench, "yes"));
    expect(ending).toBe("timed_out");
  });

  test("ends processes that ignore SIGTERM when the work is cancelled, and starts no more", async () => {
    const [cancel, { env, started }] = [new AbortController(), brood()];
    await onBench({ signal: cancel.signal }, async (bench) => {
      const running = sh(bench, `trap '' TERM; ${BROOD}; while :; do sleep 1; done`, { env });
      const pids = await started();
      cancel.abort(new Error("Cancelled"));
      expect([(await running).ending, alive(pids)]).toEqual(["stopped", []]);
      await expect(sh(bench, "true")).rejects.toThrow("Cancelled");
    });
  });

  test("clears up when its supervisor is killed", async () => {
    const { env, started } = brood();
    await onBench({}, async (bench) => {
      const running = sh(bench, `${BROOD}; wait`, { env });
      const pids = await started();
      process.kill(describeProcess(pids[0]).parent, "SIGKILL");
      await expect(running).rejects.toThrow("interrupted");
      expect(alive(pids)).toEqual([]);
    });
  });

  test.each([
    ["by the supervisor when Winnow is killed", false],
    ["at the next start when both are killed", true],
  ])("is cleared %s", async (_, killsSupervisor) => {
    const { env, started } = brood();
    const command = { words: ["sh", "-c", `${BROOD}; wait`], env };
    const code = `
      import { withWorkbench } from "./lib/adapters/commands/workbench";
      await withWorkbench(${JSON.stringify(ref)}, { timeLimitMs: 60000 }, (bench) => {
        console.log(bench.repository);
        return bench.run(${JSON.stringify(command)});
      });`;
    const winnow = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "--eval", code]);
    const root = dirname(String(await once(winnow.stdout, "data")));
    const pids = await started();
    const supervisor = describeProcess(pids[0]).parent;
    await clearLeftoverRuns();
    expect(alive(pids)).toEqual(pids);

    winnow.kill("SIGSTOP");
    if (killsSupervisor) process.kill(supervisor, "SIGKILL");
    winnow.kill("SIGKILL");
    await once(winnow, "exit");
    if (killsSupervisor) await clearLeftoverRuns();
    await expect.poll(() => [alive([...pids, supervisor]), existsSync(root)], { timeout: 30_000 }).toEqual([[], false]);
  });
});
