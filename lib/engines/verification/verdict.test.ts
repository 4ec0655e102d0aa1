import { describe, expect, it } from "vitest";
import { newCycle } from "./machine";
import { coverageOf, matrixOf } from "./matrix";
import { preflight } from "./preflight";
import { POSTED_REPORT_BYTES, reportOf } from "./report";
import { issuesOf, scenarioTableOf, verdictOf } from "./verdict";

const REQUEST = {
  requirements: "",
  expectedFiles: [],
  mustNotDo: [],
  commands: [],
  app: null,
  scenarios: [],
  changedFiles: [],
  summary: "",
};
const resultOf = (id, status, { category = null, issues = [], round = 0, actual = "It ran." } = {}) => {
  const source = category ? "self-authored" : "caller-provided";
  const scenario = { id, source, category, priority: "H", steps: [], actor: "", expected: "" };
  return { scenario, round, status, actual, issues, evidence: [] };
};
const issueOf = (severity, confidence) => ({
  severity,
  confidence,
  message: `At ${confidence}.`,
  scenario: null,
  location: "a.ts",
});
const ended = (reason, results = [], rest = {}) => ({
  ...newCycle({ request: REQUEST, base: null, head: "abc", branch: "b" }, new Date(0)),
  scenarios: results.filter(({ round }) => round === 0).map(({ scenario }) => scenario),
  results,
  exit: reason && { reason, message: "It ended." },
  ...rest,
});
const green = resultOf("main", "passed");

describe("pre-flight", () => {
  const located = (request, files) => preflight({ ...REQUEST, ...request }, files).map(({ location }) => location);

  it.each([
    ["db/**", "db/.a/b.sql", "dbx/a.sql"],
    ["db/", "db/a/b.sql", "dbx"],
    ["*.lock", "web/yarn.lock", "lock"],
    ["package.json", "web/package.json", "my-package.json"],
    ["src/**.ts", "src/a/b.ts", "lib/b.ts"],
    ["src/*.{ts,tsx}", "src/a.tsx", "src/a.js"],
    ["app/(shop)/[id]/*.tsx", "app/(shop)/[id]/page.tsx", "app/shop/i/page.tsx"],
    ["db\\old", "db/old/a", "db/older"],
  ])("takes %s to forbid %s and not %s", (pattern, forbidden, free) => {
    expect(located({ mustNotDo: [pattern] }, [forbidden, free])).toEqual([forbidden]);
  });

  it("holds Scope's files and the commits' against the expected ones, each once", () => {
    const request = {
      expectedFiles: ["src", "a.md"],
      mustNotDo: ["src/db/", "!src/db/README.md"],
      changedFiles: ["./b.md", "src/db/a"],
    };
    expect(located(request, ["src/a.ts", "src/db/a", "src/db/README.md", "x/a.md"])).toEqual([
      "src/db/a",
      "x/a.md",
      "b.md",
    ]);
  });
});

describe("the verdict", () => {
  const noted = (severity, confidence) => resultOf("main", "noted", { issues: [issueOf(severity, confidence)] });
  const inert = (rest) => ({ impact: { affected: [], uncovered: [], isInert: true, ...rest } });

  it.each([
    ["while it runs", ended(null, [green]), null],
    ["when cancelled", ended("cancelled", [green]), null],
    ["with a scenario to judge", ended("goal-met", [resultOf("main", "unjudged")]), null],
    ["when all is green", ended("goal-met", [green]), "APPROVE"],
    ["with a guess", ended("goal-met", [noted("CRITICAL", 49)]), "APPROVE"],
    ["with a nitpick", ended("goal-met", [noted("CRITICAL", 79)]), "COMMENT"],
    ["with a note", ended("goal-met", [noted("LOW", 100)]), "COMMENT"],
    ["with a sure fault", ended("goal-met", [noted("CRITICAL", 80)]), "REQUEST_CHANGES"],
    ["after pre-flight", ended("pre-flight"), "REQUEST_CHANGES"],
    ["with a caller's scenario skipped", ended("goal-met", [green, resultOf("b", "skipped")]), "REQUEST_CHANGES"],
    ["with no scenario", ended("goal-met"), "REQUEST_CHANGES"],
    ["for an inert change", ended("goal-met", [], inert({})), "APPROVE"],
    ["for a refactor that no check ran on", ended("goal-met", [], inert({ restsOnTests: true })), "REQUEST_CHANGES"],
  ])("%s", (_, state, verdict) => {
    expect(verdictOf(state)).toBe(verdict);
    expect(issuesOf(state).some(({ severity }) => severity === "CRITICAL")).toBe(verdict === "REQUEST_CHANGES");
  });

  it("lists the scenarios as skipped when the application never became ready", () => {
    const state = ended("not-ready", [], { scenarios: [green.scenario] });
    expect([verdictOf(state), scenarioTableOf(state)]).toMatchObject(["REQUEST_CHANGES", [{ status: "skipped" }]]);
  });

  it("goes by a kept fix's results, and not by a reverted one's", () => {
    const results = [resultOf("main", "failed"), resultOf("main", "passed", { round: 1 })];
    const diagnosis = { scenario: "main", file: "a.ts", line: 3 };
    const after = (outcome) => issuesOf(ended("goal-met", results, { fixes: [{ round: 1, outcome, diagnosis }] }));
    expect([after("kept"), after("reverted")]).toMatchObject([[], [{ location: "a.ts:3" }]]);
  });
});

describe("the report", () => {
  it("shows the categories that nothing tried", () => {
    const state = ended("no-fixer", [
      green,
      resultOf("a", "failed", { category: "injection" }),
      resultOf("b", "skipped", { category: "boundary" }),
    ]);
    expect(matrixOf(state).map(({ status }) => status)).toEqual([
      "empty",
      "skipped",
      "failed",
      "empty",
      "empty",
      "empty",
    ]);
    expect(coverageOf(state)).toMatch(
      /^Covered: the main path, injection, by 2 scenarios\. Not covered: failure paths, boundary.*; 1 skipped scenario\.$/,
    );
    expect(reportOf(state)).toContain("| idempotency | empty | empty | empty |");
  });

  it("keeps a program's output inert", () => {
    const report = reportOf(
      ended("no-fixer", [resultOf("a", "failed", { actual: "x | y\n# @team closes #1 <img src=a> ![a](b)" })]),
    );
    expect(report).not.toMatch(/x \| y|@team|#1|[^\\]<img|!\[/);
  });

  it("fits a forge's limit, and leaves failures out last", () => {
    const many = Array.from({ length: 300 }, (_, at) => resultOf(`s${at}`, "passed", { actual: "語".repeat(120) }));
    const report = reportOf(ended("no-fixer", [...many, resultOf("the-last", "failed")]));
    expect(Buffer.byteLength(report)).toBeLessThanOrEqual(POSTED_REPORT_BYTES);
    expect(report).toMatch(/\| the-last \| caller-provided.*more rows did not fit/s);
  });
});
