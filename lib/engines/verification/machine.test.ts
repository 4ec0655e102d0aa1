import { describe, expect, it } from "vitest";
import { fixRefusal } from "./guards";
import { heldToAccount } from "./loop";
import { advance, isFinished, newCycle } from "./machine";
import { addScenarios, cancelCycle, takeFix, takeJudgement } from "./steer";
import { suspectOf } from "./suspect";
import { verdictOf } from "./verdict";

const NOW = new Date(0);
const DONE = { type: "done", summary: "" };
const CHECK = { type: "check", hasFixer: true, hasJudge: true };
const scenario = (id) => ({ id, source: "self-authored", steps: [] });
const REQUEST = { expectedFiles: [], mustNotDo: [], scenarios: [], changedFiles: [], commands: [] };
const fresh = () => newCycle({ request: REQUEST, base: null, head: "a", branch: "own" }, NOW);
const after = (state, ...outcomes) => outcomes.reduce((each, outcome) => advance(each, outcome, NOW), state);

function ran(state, statuses) {
  const results = Object.entries(statuses).map(([id, status]) => ({
    scenario: scenario(id),
    round: state.round,
    status,
    actual: "",
    issues: [],
    evidence: [],
  }));
  return after({ ...state, results: [...state.results, ...results] }, DONE, CHECK);
}
const firstPass = (statuses) => ran(after(fresh(), DONE, DONE, DONE), statuses);
const diagnosed = (place = {}, fixer = "bot") => ({
  type: "diagnosed",
  fixer,
  diagnosis: { scenario: "x", file: "a.js", symbol: "f", line: 1, cause: "", ...place },
});
const FIXED = { type: "fixed", commits: ["b"], summary: "" };
const UNFIXED = { type: "unfixed", reason: "Nothing." };

describe("the machine", () => {
  it("ends at once where nobody can fix", () => {
    const state = after({ ...firstPass({ x: "failed" }), phase: "CHECK" }, { ...CHECK, hasFixer: false });
    expect([state.exit?.reason, state.round, verdictOf(state)]).toEqual(["no-fixer", 0, "REQUEST_CHANGES"]);
  });

  it.each([{ scenario: "y" }, { file: "b.js" }, { symbol: "g" }])("counts a failure afresh after %o", (other) => {
    const tried = [{}, {}, other, {}, {}].flatMap((place) => [diagnosed(place), UNFIXED, CHECK]);
    const state = after(firstPass({ x: "failed" }), ...tried);
    expect([state.exit?.reason, state.round]).toEqual(["cycles-used-up", 5]);
  });

  it("rolls back only for what was green, and then counts the earlier failures again", () => {
    const fixed = after(firstPass({ x: "failed", y: "noted", z: "skipped" }), diagnosed(), FIXED);
    expect(ran(fixed, { x: "passed", y: "passed", z: "failed" }).phase).toBe("DIAGNOSIS");
    expect(after(fixed, { type: "stopped", exit: { reason: "not-ready", message: "" } })).toMatchObject({
      phase: "ROLLBACK",
      exit: null,
    });
    const reverted = after(ran(fixed, { x: "passed", y: "failed" }), { type: "reverted", head: "c" }, CHECK);
    expect([reverted.phase, reverted.head, reverted.phases.at(-2)?.summary]).toEqual(["DIAGNOSIS", "c", "Failing: x."]);
  });

  it("does not take a failure that can no longer be tried for a mended one", () => {
    const fixed = after(firstPass({ x: "failed", y: "skipped" }), diagnosed(), FIXED);
    const statusOf = (id, status) =>
      heldToAccount(fixed, { scenario: scenario(id), round: 1, status, actual: "" }).status;
    expect([statusOf("x", "skipped"), statusOf("x", "passed"), statusOf("y", "skipped")]).toEqual([
      "failed",
      "passed",
      "skipped",
    ]);
  });

  it("waits for a judgement, which whoever fixed cannot give", () => {
    const waiting = after(firstPass({ x: "failed" }), diagnosed({}, null));
    expect(addScenarios(waiting, [scenario("more")]).value.scenarios).toHaveLength(1);
    const state = ran(after(takeFix(waiting, "Pat").value, FIXED), { x: "passed", prose: "unjudged" });
    const judgement = { scenario: "prose", hasPassed: true, note: "" };
    expect([state.waitingFor, takeJudgement(state, { ...judgement, by: "Pat" }).ok]).toEqual(["judgement", false]);
    expect(verdictOf(after(takeJudgement(state, { ...judgement, by: "Sam" }).value, CHECK))).toBe("APPROVE");
  });

  it("never revives a finished cycle", () => {
    const state = cancelCycle(after(firstPass({ x: "failed" }), diagnosed({}, null)), "Pat", NOW).value;
    expect([isFinished(state), verdictOf(state)]).toEqual([true, null]);
    expect(
      [takeFix(state, "Pat"), cancelCycle(state, "Pat", NOW), addScenarios(state, [])].map(({ ok }) => ok),
    ).toEqual([false, false, false]);
    expect(() => after(state, DONE)).toThrow("has finished");
  });
});

describe("a fix", () => {
  it("may not touch what is dirty now, a dirty file's folder, or a scenario's spec", () => {
    const scenarios = [{ ...scenario("x"), steps: [{ kind: "playwright", spec: "./e2e/cart.spec.ts:12" }] }];
    const state = { ...fresh(), scenarios, dirtyFiles: { "notes/today": "1" } };
    for (const path of ["notes", "since", "e2e/cart.spec.ts"])
      expect(fixRefusal(state, [path], { since: "2" })).toContain(path);
    expect(fixRefusal(state, ["notes/other", "note", "cart.spec.ts"], {})).toBeNull();
  });
});

describe("Winnow's own diagnosis", () => {
  const files = {
    all: ["README.md", "src/cart.js", "src/app.js", "cart.py", "app.py"],
    changed: ["README.md", "src/app.js"],
  };
  it.each([
    [
      "at x (/r/node_modules/src/app.js:1:1)\nat total (file:///r/src/cart.js:12:5)\nat go (/r/src/app.js:3:1)",
      "src/cart.js",
      "total",
      12,
    ],
    [
      'Traceback (most recent call last):\nFile "/r/app.py", line 3, in go\nFile "/r/cart.py", line 9, in total',
      "cart.py",
      "total",
      9,
    ],
    ["500", "src/app.js", null, null],
  ])("reads %j", (log, file, symbol, line) => {
    expect(suspectOf({ scenario: scenario("x"), actual: "It failed." }, log, files)).toMatchObject({
      scenario: "x",
      file,
      symbol,
      line,
    });
  });
});
