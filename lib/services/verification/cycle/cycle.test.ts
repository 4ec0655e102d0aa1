import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { newCycle } from "@/lib/engines/verification/machine";
import { PHASES } from "@/lib/engines/verification/model";
import { evidenceOf } from "@/lib/engines/verification/report";
import { takeFix } from "@/lib/engines/verification/steer";
import { verdictOf } from "@/lib/engines/verification/verdict";
import { validatorFor } from "@/lib/formats/schema";
import packetSchema from "@/schemas/agent-packet.schema.json";
import { GitRepository, writeFiles } from "@/testing/git-repository";
import { localHost } from "../local/host";
import { ownClone } from "../local/repository";
import { openUsersCopy } from "../local/users-copy";
import { runCycle } from "./run";

const folder = mkdtempSync(join(tmpdir(), "winnow-cycle-"));
afterAll(() => rmSync(folder, { recursive: true }));
let made = 0;

const scenario = (id, command, source = "self-authored") => ({
  ...{ id, source, category: null, actor: "user", preconditions: "", expected: "", whyNeeded: "", priority: "H" },
  ...{ steps: [{ kind: "run", command, expect: { exit: 0 }, save: {} }], needsJudging: false, evidencePath: null },
});
const REQUEST = {
  ...{ requirements: "The lamp is lit.", expectedFiles: [], mustNotDo: ["locked/**"], app: null, scenarios: [] },
  ...{
    commands: [{ command: "test -f door && touch built", evidencePath: null }],
    changedFiles: ["lamp"],
    summary: "",
  },
};
const SCENARIOS = [scenario("lit", "grep -q on lamp"), scenario("whole", "grep -q whole window && test -f built")];
const report = (value) => `printf '%s' '${JSON.stringify(value)}'`;
const DIAGNOSE = report({ file: "lamp", symbol: "switch", cause: "It is off." });
const TEST = 'const { it } = require("node:test"); it("runs", () => require("node:assert").ok(process.pid));';
const MEND = "echo on > lamp";
const BREAK = "echo on > lamp; echo cracked > window";

/** A repository whose lamp is off. In place, its owner has an edit, a staged file and a new one. */
async function cycleWith({ inPlace = false, request = {}, files = {}, ...commands }) {
  const repository = new GitRepository(join(folder, `${++made}`), false);
  const head = repository.commit({ lamp: "off\n", window: "whole\n", door: "", ...files, notes: "old\n" });
  const [gitDir, out] = [join(repository.checkout, ".git"), join(folder, `${made}-out`)];
  mkdirSync(join(out, "verification"), { recursive: true });
  if (inPlace) {
    writeFiles(repository.checkout, { notes: "mine\n", staged: "staged\n", "new/file": "new\n" });
    repository.git("add", "staged");
  }
  const copy = inPlace ? await openUsersCopy(repository.checkout, gitDir) : null;
  const branch = copy?.branch ?? "own";
  const holder = copy ?? (await ownClone({ gitDir, commit: head }, join(out, "clone.git"), branch));
  const host = localHost(
    { out, key: "", name: "house", holder, copy },
    { timeLimit: 60, diagnose: DIAGNOSE, ...commands },
  );
  const state = {
    ...newCycle({ request: { ...REQUEST, ...request }, base: null, head, branch }, new Date()),
    scenarios: SCENARIOS,
  };
  const read = (path) => readFileSync(join(repository.checkout, path), "utf8");
  return { repository, out, host, state, read, run: (changes = {}) => runCycle({ ...host, ...changes }, state) };
}

const outcomes = ({ fixes }) => fixes.map(({ outcome }) => outcome);
const DIRTY = " M notes\nA  staged\n?? new/";

/** Runs until a state is about to be saved in that phase, as if killed there. */
async function stoppedAt({ run }, phase) {
  const stop = (state) => (state.phase === phase ? Promise.reject(state) : Promise.resolve());
  return run({ save: stop }).catch((state) => state);
}

describe("the exits", () => {
  it("meets the goal with a commit that is handed over, and leaves the repository alone", async () => {
    const packets = join(folder, "packets");
    const cycle = await cycleWith({
      diagnose: `cat >> ${packets}; ${DIAGNOSE}`,
      fix: `cat >> ${packets}; ${MEND}; ${report({ summary: "Switched on." })}`,
    });
    const objects = cycle.repository.git("count-objects");
    const state = await cycle.run();

    expect([verdictOf(state), state.exit?.reason, state.round]).toEqual(["APPROVE", "goal-met", 1]);
    expect(state.baseline.map(({ round }) => round)).toEqual([0, 1]);
    expect(state.results.map(({ status }) => status)).toEqual(["failed", "passed", "passed", "passed"]);
    const given = readFileSync(packets, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(given.flatMap((packet) => validatorFor(packetSchema)(packet))).toEqual([]);
    expect(given).toMatchObject([
      { kind: "diagnose", failures: [{ scenario: { id: "lit" }, log: expect.stringContaining("grep -q on lamp") }] },
      { kind: "fix", attempt: 1, diagnosis: { file: "lamp", cause: "It is off." }, mustNotDo: ["locked/**"] },
    ]);
    expect(evidenceOf(state)).toHaveLength(8);
    for (const { path } of evidenceOf(state))
      expect(readFileSync(join(cycle.out, path), "utf8")).toMatch(/\$ .*exited with/s);

    expect([cycle.repository.branches(), cycle.repository.git("count-objects")]).toEqual([["main"], objects]);
    expect(existsSync(cycle.host.gitDir)).toBe(false);
    cycle.repository.git("pull", "--ff-only", join(cycle.out, "verification/fixes.bundle"), "own");
    expect(cycle.read("lamp")).toBe("on\n");
    expect(cycle.repository.git("log", "-1", "--format=%B")).toBe(
      "Fix 1: lit\n\nIt is off.\n\nSwitched on.\n\nWritten-by: --fix",
    );
  });

  it("stops after five fixes, whatever the fixer claims", async () => {
    const diagnose = `printf '{"file":"lamp","symbol":"part%s","cause":"Worn."}' $(wc -l < lamp)`;
    const state = await (
      await cycleWith({ diagnose, fix: `echo dim >> lamp; ${report({ summary: "All green." })}` })
    ).run();
    expect([verdictOf(state), state.exit?.reason]).toEqual(["REQUEST_CHANGES", "cycles-used-up"]);
    expect(outcomes(state)).toEqual(Array(5).fill("kept"));
  });

  it("stops when the same failure comes a third time, on whichever line", async () => {
    const diagnose = `printf '{"file":"./lamp","symbol":"switch","line":%s,"cause":"Worn."}' $(wc -l < lamp)`;
    const state = await (await cycleWith({ diagnose, fix: "echo dim >> lamp" })).run();
    expect([verdictOf(state), state.exit?.reason]).toEqual(["REQUEST_CHANGES", "same-failure"]);
    expect(state.fixes.map(({ diagnosis }) => diagnosis?.line)).toEqual([1, 2]);
  });

  it.each([
    ["a fix in MUST-NOT-DO", { fix: `${MEND}; mkdir locked; touch locked/in` }, /MUST-NOT-DO forbids locked/],
    [
      "a fix that skips a test",
      { files: { "lamp.test.js": TEST }, fix: `echo '${TEST.replace("it(", "it.skip(")}' > lamp.test.js` },
      /weakens a test/,
    ],
    ["a fix in a dirty file", { inPlace: true, fix: `${MEND}; echo theirs > notes` }, /uncommitted changes in notes/],
    [
      "a diagnosis that writes",
      { diagnose: `${MEND}; ${DIAGNOSE}`, fix: MEND },
      /only reads, and --diagnose changed lamp/,
    ],
  ])("refuses %s", async (_, options, message) => {
    const { run, read } = await cycleWith(options);
    const state = await run();
    expect(state.exit).toEqual({ reason: "safety-refusal", message: expect.stringMatching(message) });
    expect([verdictOf(state), state.head, read("lamp")]).toEqual(["REQUEST_CHANGES", state.startHead, "off\n"]);
    expect(read("notes")).toBe("inPlace" in options ? "mine\n" : "old\n");
  });

  it.each([
    ["pre-flight", { mustNotDo: ["lamp"] }, "PRE-FLIGHT"],
    ["baseline", { commands: [{ command: "false", evidencePath: null }] }, "BASELINE"],
    ["caller-scenario", { scenarios: [scenario("theirs", "false", "caller-provided")] }, "ADVERSARIAL E2E"],
    [
      "not-ready",
      { app: { start: "exit 3", ready: `http://127.0.0.1:\${PORT}/`, readyWithinSeconds: 30 } },
      "ADVERSARIAL E2E",
    ],
  ])("ends with no loop: %s", async (reason, request, phase) => {
    const state = await (await cycleWith({ request, fix: MEND })).run();
    expect([verdictOf(state), state.exit?.reason, state.fixes]).toEqual(["REQUEST_CHANGES", reason, []]);
    expect(state.phases.at(-3)).toMatchObject({ phase, status: "failed" });
    expect(state.results).toHaveLength(reason === "caller-scenario" ? 1 : 0);
  });

  it("waits for a person's commit, and verifies it", async () => {
    const { host, state, repository } = await cycleWith({ inPlace: true, diagnose: "" });
    const waiting = await runCycle({ ...host, fixer: "person" }, state);
    expect(waiting).toMatchObject({
      phase: "FIX",
      waitingFor: "fix",
      round: 1,
      fixes: [{ diagnosis: { file: "lamp" } }],
    });
    writeFiles(repository.checkout, { lamp: "on\n" });
    repository.git("commit", "-m", "Switch on", "lamp");
    const done = await runCycle({ ...host, fixer: "person" }, takeFix(waiting, "Pat").value);
    expect(verdictOf(done)).toBe("APPROVE");
    expect(done.fixes).toMatchObject([{ by: "Pat", commits: [repository.head()], outcome: "kept" }]);
  });
});

it("has the user's ignored files in place, as copies, and notes a check that the change took away", async () => {
  const command = "grep -q key .env && test -f deps/a/b && test ! -e deps/env && echo spoilt > .env";
  const { host, state, repository, read } = await cycleWith({
    inPlace: true,
    files: { ".gitignore": ".env\ndeps/\n", Makefile: "test:\n\tsh check.sh\n" },
    request: { commands: [{ command, evidencePath: null }] },
  });
  repository.git("rm", "--quiet", "Makefile");
  repository.git("commit", "-m", "Drop the tests", "Makefile");
  writeFiles(repository.checkout, { ".env": "key", "deps/a/b": "", "deps/env/pyvenv.cfg": "" });
  const head = repository.head();
  const done = await runCycle(host, { ...state, base: state.head, head, startHead: head, scenarios: [] });
  expect([done.baseline[0].hasPassed, read(".env")]).toEqual([true, "key"]);
  expect(done.issues).toMatchObject([{ severity: "LOW", message: expect.stringMatching("make test was its") }]);
});

describe("rollback", () => {
  it("reverts a fix that breaks a green scenario, and goes on from whatever was last saved", async () => {
    const fix = `if grep -q '"attempt":1'; then ${BREAK}; else ${MEND}; fi`;
    const { host, state: first, repository, read } = await cycleWith({ inPlace: true, fix });
    // Each phase is done twice: the first time, the kill comes just before its outcome is saved.
    let saved = first;
    const killedIn = new Set();
    const save = async (state) => {
      const step = `${saved.phases.length} ${saved.phase}`;
      const isLeaving = state.phases[saved.phases.length - 1].endedAt !== null;
      if (isLeaving && !killedIn.has(step) && killedIn.add(step)) throw "killed";
      saved = JSON.parse(JSON.stringify(state));
    };
    while (
      (await runCycle({ ...host, save }, saved).catch((error) =>
        error === "killed" ? null : Promise.reject(error),
      )) === null
    );

    expect(new Set([...killedIn].map((step) => step.replace(/^\d+ /, "")))).toEqual(new Set(PHASES));
    expect([verdictOf(saved), outcomes(saved)]).toEqual(["APPROVE", ["reverted", "kept"]]);
    expect(saved.results.map(({ round }) => round)).toEqual([0, 0, 1, 1, 2, 2]);
    expect(repository.git("log", "--format=%s").split("\n")).toEqual([
      "Fix 2: lit",
      "Revert fix 1",
      "Fix 1: lit",
      "Edit",
    ]);
    expect(repository.git("diff", "--name-only", first.head, "HEAD")).toBe("lamp");
    expect([repository.git("status", "--short"), read("notes"), read("lamp")]).toEqual([DIRTY, "mine\n", "on\n"]);
    expect(await runCycle({ ...host, save: () => Promise.reject(new Error("It revived.")) }, saved)).toBe(saved);
  });

  it("has guards that each refuse", async () => {
    const cycle = await cycleWith({ inPlace: true, fix: "rm door" });
    const { repository, host } = cycle;
    const due = await stoppedAt(cycle, "ROLLBACK");
    async function refusalAt(tip) {
      repository.git("update-ref", "refs/heads/main", tip);
      const { exit } = await runCycle(
        { ...host, dirtyFiles: tip === due.head ? host.dirtyFiles : async () => due.dirtyFiles },
        due,
      );
      expect([exit?.reason, repository.head()]).toEqual(["safety-refusal", tip]);
      return exit?.message.replace(/.*not reverted\. /, "");
    }
    const commitOn = (...parent) => repository.git("commit-tree", "HEAD^{tree}", "-m", "Other", ...parent);

    expect(await refusalAt(commitOn("-p", due.head))).toBe("main has commits that are not the fix's.");
    expect(await refusalAt(commitOn())).toMatch(/^HEAD does not descend from \w+, where the fix began\.$/);
    expect(await refusalAt(due.startHead)).toMatch(/^There is no commit after \w+ to revert\.$/);
    writeFiles(repository.checkout, { notes: "edited again\n" });
    expect(await refusalAt(due.head)).toBe("Uncommitted files are not as they were: notes.");
    writeFiles(repository.checkout, { notes: "mine\n" });
    repository.git("add", "notes");
    expect(await refusalAt(due.head)).toBe("Uncommitted files are not as they were: notes.");
  });
});
