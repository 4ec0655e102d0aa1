import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it, vi } from "vitest";
import { describeProcess } from "@/lib/adapters/commands/offspring";
import { packageRoot } from "@/lib/adapters/package-root";
import { baseOf } from "@/lib/services/verification/local/repository";
import { GitRepository } from "@/testing/git-repository";

const folder = mkdtempSync(join(tmpdir(), "winnow-verify-"));
afterAll(() => rmSync(folder, { recursive: true }));
const [temporary, file, mark] = [join(folder, "tmp"), join(folder, "request.md"), join(folder, "mark")];
mkdirSync(temporary);

const repository = new GitRepository(join(folder, "shop"));
const start = repository.commit({
  Makefile: "test:\n\tsh check.sh\n",
  "check.sh": `echo ran | tee -a ${folder}/runs`,
  "hello.sh": "",
});
const greeting = repository.commit({ "hello.sh": "echo hello" }, { branch: "greeting" });
repository.commit({ "hello.sh": "echo hello", "migrations/1.sql": "" }, { branch: "migrating" });

const requestWith = (command) => `# QA REQUEST

## Spec
It greets.

### MUST-NOT-DO
- migrations/**

## Required Verification
\`\`\`yaml
scenarios:
  - id: greet
    steps:
      - run: ${JSON.stringify(command)}
        expect: { exit: 0, stdout: hello }
\`\`\`

## Scope
- Changed files:
  - hello.sh
- Summary: adds a greeting
`;

const CLI = join(packageRoot(), "dist/cli.js");
const argumentsFor = (rev, ...more) => [CLI, "verify", file, "--repo", repository.location, "--rev", rev, ...more];
const env = { ...process.env, TMPDIR: temporary, XDG_STATE_HOME: join(folder, "state") };
const winnow = (...args) => spawnSync(process.execPath, argumentsFor(...args), { encoding: "utf8", env });

describe("winnow verify", () => {
  it("goes on after a kill -9, which leaves no process and no temporary file", async () => {
    writeFileSync(file, requestWith(`test -f ${mark} || { echo $$ > ${mark}; exec sleep 600; }; sh hello.sh`));
    const killed = spawn(process.execPath, argumentsFor("greeting", "--json"), { env, stdio: "ignore" });
    await vi.waitUntil(() => existsSync(mark) && readFileSync(mark, "utf8"), { timeout: 60_000 });
    const second = winnow("greeting");
    killed.kill("SIGKILL");
    await once(killed, "exit");
    expect([second.status, second.stderr]).toEqual([2, expect.stringContaining("Another verification is running")]);
    const isCleared = () =>
      !describeProcess(Number(readFileSync(mark, "utf8"))) &&
      !readdirSync(temporary).some((name) => name.startsWith("winnow-run"));
    await vi.waitUntil(isCleared, { timeout: 60_000 });

    const { status, stdout, stderr } = winnow("greeting", "--json");
    const { verdict, resumed_at, base, phases, baseline, scenarios, evidence, out } = JSON.parse(stdout);
    expect([status, stderr, verdict, resumed_at, base]).toEqual([0, "", "APPROVE", "ADVERSARIAL E2E", start]);
    expect(phases.map(({ phase }) => phase).join()).toBe("PRE-FLIGHT,PLAN,BASELINE,ADVERSARIAL E2E,CHECK,EXIT,CLEANUP");
    expect(baseline).toMatchObject([{ command: "make test", status: "passed" }]);
    expect(readFileSync(join(folder, "runs"), "utf8")).toBe("ran\n");
    expect(scenarios[0]).toMatchObject({ id: "greet", source: "caller-provided", status: "passed" });
    expect(readFileSync(join(out, evidence[1].path), "utf8")).toContain("out| hello");
    expect(readdirSync(join(out, "verification")).sort()).toEqual(["report.md", "state.json"]);
    expect(readdirSync(temporary)).toEqual([]);
    expect(repository.branches()).toEqual(["greeting", "main", "migrating"]);
  });

  it("exits 1 for a commit in MUST-NOT-DO that Scope leaves out, and starts afresh the next time", () => {
    writeFileSync(file, requestWith("sh hello.sh"));
    const run = () => winnow("migrating", "--out", join(folder, "out"));
    for (const { status, stdout } of [run(), run()]) {
      expect([status, stdout]).toEqual([
        1,
        expect.stringMatching(/^REQUEST_CHANGES at \w+\. migrations\/1\.sql is changed/m),
      ]);
      expect(stdout).not.toMatch(/BASELINE|Went on/);
    }
    expect(readdirSync(join(folder, "out/verification")).sort()).toEqual(["earlier-1", "report.md", "state.json"]);
  });

  it("does not start inside another cycle", () => {
    writeFileSync(file, requestWith("sh hello.sh"));
    const inner = [process.execPath, ...argumentsFor("greeting")].join(" ");
    const { status, stdout } = winnow("greeting", "--json", "--set-up", inner, "--out", join(folder, "nested"));
    expect(status).toBe(1);
    expect(readFileSync(JSON.parse(stdout).evidence[0].file, "utf8")).toContain("cannot start inside another");
  });

  it("gives one line for a malformed request", () => {
    writeFileSync(file, "# QA REQUEST\n\n## Scope\n");
    expect(winnow("greeting", "--json")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^winnow: .*request\.md:\d+: .*Spec.*\n$/),
    });
  });

  it("takes the base from the later of the default branch's two copies, and none on that branch", async () => {
    const gitDir = join(repository.checkout, ".git");
    expect(await baseOf({ gitDir, commit: start })).toBeNull();
    const later = repository.git("commit-tree", `${greeting}^{tree}`, "-p", greeting, "-m", "Later");
    repository.git("update-ref", "refs/remotes/origin/main", greeting);
    expect(await baseOf({ gitDir, commit: later })).toBe(greeting);
    expect(await baseOf({ gitDir, commit: later }, "main")).toBe(start);
  });
});
