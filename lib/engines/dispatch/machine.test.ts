import fc from "fast-check";
import { expect, test } from "vitest";
import { planWaves } from "../task-plans/waves";
import { describeWork } from "./description";
import { forecastOf } from "./forecast";
import { activeUnit, advance, begin, heldUnits } from "./machine";
import { choicesOf, takeAnswer } from "./questions";

const RULES = { budget: 0, pauseEvery: 2, mostTries: 3, securityReview: "off", canSkip: true };
const unitOf = (id, rest = {}) => ({
  id,
  title: id,
  files: [id],
  dependsOn: [],
  score: 10,
  agent: "bot",
  proof: "none",
  ...rest,
});
const chain = (length) => Array.from({ length }, (_, n) => unitOf(`T${n}`, { dependsOn: n > 0 ? [`T${n - 1}`] : [] }));
const start = (units, rules = {}, earlier = undefined) =>
  begin(units, planWaves(units, 3).waves, { ...RULES, ...rules }, earlier);
const setback = (cause) => ({ cause, message: "It broke.", logId: null });
const worked = (stray = []) => ({ type: "worked", check: { touched: ["a", ...stray], stray, unused: [] } });
const reviewed = (severity) => ({
  type: "reviewed",
  findings: [{ severity, text: "Odd.", quote: null, isVerified: false }],
});
const [MISSED, OBSTACLE] = [
  { type: "missed", setback: setback("still_red") },
  { type: "asked", question: { kind: "obstacle", text: "Off." } },
];
const failed = (cause) => ({ type: "failed", setback: setback(cause) });
/** What each phase can come to, with the good outcome first. */
const EVENTS = {
  work: [worked(), worked(["b"]), failed("agent"), OBSTACLE],
  red: [{ type: "red" }, failed("passed_before"), MISSED, OBSTACLE],
  green: [{ type: "green" }, MISSED, MISSED],
  security: [reviewed("note"), reviewed("blocking"), failed("agent")],
  commit: [{ type: "committed", commit: "c0ffee" }, failed("conflict"), OBSTACLE],
};

/** Takes each pick in turn, and then the good outcome or the first choice. */
function play(progress, picks = []) {
  const moves = [];
  for (let turn = 0; progress.question || activeUnit(progress); turn++) {
    const unit = activeUnit(progress);
    const options = progress.question ? choicesOf(progress) : EVENTS[unit.phase];
    const move = options[(picks[turn] ?? 0) % options.length];
    moves.push({ before: progress, unit, move });
    // Through JSON, as a checkpoint goes.
    progress = JSON.parse(JSON.stringify(progress.question ? takeAnswer(progress, move) : advance(progress, move)));
  }
  return { progress, moves, questions: moves.flatMap(({ before }) => before.question ?? []) };
}

test.each([
  [2, 2, []],
  [3, 2, [2]],
  [4, 2, [2]],
  [5, 2, [2, 4]],
  [3, 1, [1, 2]],
])("%i waves in batches of %i pause after %j", (length, pauseEvery, pauses) => {
  expect(play(start(chain(length), { pauseEvery })).questions.map(({ wavesDone }) => wavesDone)).toEqual(pauses);
});

test.each([
  [0, null],
  [3, null],
  [2, { kind: "budget", forecast: 3, budget: 2 }],
])("two tasks and a review meet a budget of %i", (budget, question) => {
  const progress = start([unitOf("a"), unitOf("b", { score: 70 })], { budget, securityReview: "on" });
  expect([progress.question, activeUnit(progress)?.id]).toEqual([question, question ? undefined : "a"]);
});

test.each([
  ["off", 100, "commit", undefined],
  ["on", 69, "commit", undefined],
  ["on", 70, "security", undefined],
  ["ask", 69, "commit", undefined],
  ["ask", 70, "security", "security"],
])("with the security review %s, a score of %i goes on to %s", (securityReview, score, phase, asked) => {
  const progress = advance(start([unitOf("a", { score })], { securityReview }), worked());
  expect([activeUnit(progress).phase, progress.question?.kind]).toEqual([phase, asked]);
});

test("a test that stays red has its tries, and one that was never red has none", () => {
  const begun = start([unitOf("a", { proof: "red-green" })]);
  const tryOnce = (progress) => [worked(), { type: "red" }, MISSED].reduce(advance, progress);
  expect(tryOnce(tryOnce(begun)).question).toBe(null);
  const spent = tryOnce(tryOnce(tryOnce(begun)));
  expect([spent.question.setback.cause, spent.dispatched]).toEqual(["still_red", 3]);
  expect(tryOnce(takeAnswer(spent, "retry")).question).toBe(null);
  expect([worked(), failed("passed_before")].reduce(advance, begun).question.setback.cause).toBe("passed_before");
});

test("a skip holds its dependants, with no pause for them, and starting again takes up only what is not done", () => {
  const units = chain(4);
  const failing = [worked(), EVENTS.commit[0], failed("agent")].reduce(advance, start(units));
  expect(() => takeAnswer(failing, "keep")).toThrow("does not answer");
  const skipped = takeAnswer(failing, "skip");
  expect([skipped.question, activeUnit(skipped), [...heldUnits(skipped)].join()]).toEqual([
    null,
    undefined,
    "T2,T1,T3,T1",
  ]);
  expect(activeUnit(start(units, { budget: 3 }, skipped)).id).toBe("T1");
});

test("the forecast for what is left has no pause that has passed", () => {
  const units = chain(5);
  const { waves } = planWaves(units, 3);
  expect([0, 2, 4, 5].map((done) => forecastOf(units.slice(done), waves, RULES).pauses)).toEqual([2, 1, 0, 0]);
});

test("a task's words stay text in the pull request, which keeps to the forge's limit", () => {
  const { progress } = play(start(chain(40).map((unit) => ({ ...unit, title: "a | b\n@all fixes #1" }))));
  const body = describeWork(progress, 500);
  expect([body.length <= 500, /@all|#1|a \| b/.test(body), body.endsWith("|\n\nThe rest is in the trace.")]).toEqual([
    true,
    false,
    true,
  ]);
});

const plans = fc
  .array(
    fc.record({
      after: fc.array(fc.nat(7), { maxLength: 2 }),
      score: fc.constantFrom(69, 70),
      proof: fc.constantFrom("none", "green", "red-green"),
    }),
    { minLength: 1, maxLength: 8 },
  )
  .map((rows) =>
    rows.map(({ after, ...rest }, n) =>
      unitOf(`T${n}`, { ...rest, dependsOn: after.filter((m) => m < n).map((m) => `T${m}`) }),
    ),
  );
const rules = fc.record({
  pauseEvery: fc.integer({ min: 1, max: 3 }),
  mostTries: fc.integer({ min: 1, max: 3 }),
  securityReview: fc.constantFrom("off", "ask", "on"),
});

test("when nothing goes wrong, the forecast is what happens", () => {
  fc.assert(
    fc.property(plans, rules, (units, given) => {
      const { progress, questions } = play(start(units, given));
      const { dispatches, atMost, pauses } = forecastOf(units, progress.waves, progress.rules);
      expect(questions.filter(({ kind }) => kind === "batch").length).toBe(pauses);
      expect(progress.dispatched).toBe(dispatches + questions.filter(({ kind }) => kind === "security").length);
      expect(progress.dispatched).toBeLessThanOrEqual(atMost);
    }),
  );
});

test("whatever happens, work waits for its dependencies, is never redone, and is kept only once its last attempt is proved", () => {
  fc.assert(
    fc.property(plans, rules, fc.array(fc.nat(11), { minLength: 20, maxLength: 80 }), (units, given, picks) => {
      const { progress, moves } = play(start(units, given), picks);
      const [done, sinceWork] = [new Set(), []];
      for (const { unit, move } of moves.filter((each) => each.unit)) {
        expect([done.has(unit.id), unit.dependsOn.every((id) => done.has(id))]).toEqual([false, true]);
        expect(unit.tries).toBeLessThanOrEqual(given.mostTries);
        if (move.type === "worked") sinceWork.length = 0;
        sinceWork.push(move.type ?? move);
        if (move.type !== "committed") continue;
        done.add(unit.id);
        const isReviewed = unit.score >= 70 && (given.securityReview === "on" || unit.wantsReview === true);
        const seen = ["red", "green", "reviewed"].map((type) => sinceWork.includes(type));
        expect(seen).toEqual([unit.proof === "red-green", unit.proof !== "none", isReviewed]);
      }
      const left = progress.units.filter(({ status }) => status === "waiting").map(({ id }) => id);
      expect(left.sort()).toEqual([...heldUnits(progress).keys()].sort());
    }),
  );
});
