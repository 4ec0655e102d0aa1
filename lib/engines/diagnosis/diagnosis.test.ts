import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resultOf } from "@/testing/results";
import { nextStep, planBisection } from "./bisect";
import { detectRunner } from "./detect";
import { judge } from "./judge";
import { namedFiles } from "./locate";
import { findingOf, talliesOf } from "./phases";
import { titlesPattern } from "./runners/runner";
import { suggestCause } from "./suggest";

const MARKS = { ".": "passed", F: "failed", "?": "not_run" };
const tallies = (alone, group, parallel) =>
  talliesOf(
    Object.entries({ alone, group, parallel }).flatMap(([phase, marks]) =>
      [...marks].map((mark) => ({ phase, outcome: MARKS[mark] })),
    ),
  );

test.each([
  ["?????", "??", "??", "unknown", undefined],
  [".....", ".....", "......", "not_reproduced", undefined],
  ["FFFFF", "FFFFF", "FFFFFF", "broken", undefined],
  ["..F..", ".....", "......", "by_itself", "non-determinism"],
  ["FFFFF", ".F.F.", "......", "needs_others", "order-dep"],
  [".....", "F.FF.", "......", "with_others", "order-dep"],
  [".....", ".....", "FF.FF.", "in_parallel", "concurrency"],
  ["??", "F.FF.", "......", "unknown", undefined],
])("attempts %s %s %s show %s", (alone, group, parallel, kind, cause) => {
  const finding = findingOf(tallies(alone, group, parallel));
  expect([finding.kind, suggestCause([], finding)?.cause]).toEqual([kind, cause]);
});

describe("a suggestion", () => {
  test.each([
    ["Timed out waiting for the lock to open", "async-wait"],
    ["WARNING: DATA RACE", "concurrency"],
    ["Error: connect ETIMEDOUT 10.0.0.1:443", "external"],
    ["The weather service answered 503", "external"],
    ["locator.click: Timeout 30000ms exceeded.\n  - waiting for getByRole('button')", "fragile-locator"],
    ['duplicate key value violates unique constraint "users_pkey"', "order-dep"],
    ["ModuleNotFoundError: No module named 'shop.old'", "orphan-code"],
    ["Falsifying example: test_total(n=0)", "non-determinism"],
    ["expected 503 to be 4\n    at listOnTimeout (node:internal/timers:581:17)", undefined],
  ])("from %j is %s", (message, cause) => {
    expect(suggestCause([message], null)?.cause).toBe(cause);
  });

  test("quotes its reason, and follows the phases only when they are telling", () => {
    const messages = ["Timed out", "no", "Timed out again"];
    expect(suggestCause(messages, null).reason).toBe("2 of its 3 failure messages say “Timed out”.");
    expect(suggestCause(messages, findingOf(tallies(".....", "FF.F.", ""))).cause).toBe("order-dep");
    expect(suggestCause(messages, findingOf(tallies(".....", ".F.F.", ""))).cause).toBe("async-wait");
  });
});

describe("bisection", () => {
  test("repeats more for a rarer failure, and not at all for none", () => {
    const repeatsFor = (marks) => planBisection(tallies(marks, "", ""), 100)?.repeats;
    expect(["FFFFF", "FF.F.", "F....", "....."].map(repeatsFor)).toEqual([4, 11, 60, undefined]);
  });

  test("never loses the commit that brought the failure, whatever cannot be tested", () => {
    const history = fc.array(fc.boolean(), { minLength: 1, maxLength: 60 });
    fc.assert(
      fc.property(history, fc.nat(), fc.boolean(), (broken, at, hasGaps) => {
        const commits = broken.map((_, index) => `c${index}`);
        const culprit = at % commits.length;
        const [verdicts, plan] = [{}, { missChance: 0.01 }];
        let step = nextStep(commits, verdicts, plan);
        for (; step.next; step = nextStep(commits, verdicts, plan)) {
          const index = commits.indexOf(step.next);
          verdicts[step.next] = hasGaps && broken[index] ? "untestable" : index <= culprit ? "fails" : "clean";
        }
        expect(step.suspects).toContain(`c${culprit}`);
        if (hasGaps) return;
        expect(step.suspects).toHaveLength(1);
        expect(step.before).toBe(culprit === commits.length - 1 ? null : "clean");
        expect(Object.keys(verdicts).length).toBeLessThanOrEqual(6);
        expect(step.confidence).toBeGreaterThan(0.94);
      }),
    );
  });
});

describe("an attempt", () => {
  const subject = { file: "a/shop.test.js", suite: ["cart"], title: "when empty adds", variant: "", place: null };
  const outcomeOf = (results, suiteErrors = []) => judge(subject, [{ results, suiteErrors }]).outcome;
  const own = (outcome, more) => resultOf("adds", outcome, { suite: ["cart", "when empty"], ...more });

  test("is judged by the test's own result, however its titles were joined", () => {
    expect(outcomeOf([own("passed"), own("failed", { suite: ["till"] })])).toBe("passed");
    expect(outcomeOf([own("flaky")])).toBe("failed");
  });

  test("is no pass when the test did not run", () => {
    expect(outcomeOf([own("skipped"), resultOf("other", "passed")])).toBe("not_run");
    expect(outcomeOf([own("passed", { file: "other.test.js" })])).toBe("not_run");
    expect(outcomeOf([resultOf("when empty adds", "passed", { suite: ["till"] })])).toBe("not_run");
    expect(outcomeOf([], ["SyntaxError"])).toBe("no_report");
  });
});

test("any title is selected as text", () => {
  const title = fc.string({ minLength: 1 }).filter((text) => text === text.trim());
  fc.assert(
    fc.property(title, title, fc.constantFrom(" ", " > "), (suite, title, joint) => {
      expect(suite + joint + title).toMatch(new RegExp(`${titlesPattern({ suite: [suite], title })}$`));
    }),
  );
});

describe("in a repository with several projects", () => {
  const paths = ["web/package.json", "web/playwright.config.ts", "old/.mocharc.yml", "py/pyproject.toml", "go/go.mod"];
  paths.push("m/pom.xml", "g/app/build.gradle.kts", "m/src/test/java/shop/CartTest.java", "go/cart/cart_test.go");
  const manifests = new Map([["web", '{"devDependencies":{"@playwright/test":"1","jest":"29"}}']]);
  const detect = (file, source = "", testCommands = "") =>
    detectRunner({ file, source, paths, manifests, testCommands });

  test.each([
    ["web/src/a.test.ts", "", "Jest", "web"],
    ["web/src/a.test.ts", 'import { test } from "vitest"', "Vitest", ""],
    ["web/e2e/a.spec.ts", 'test("a", async ({ page }) => {})', "Playwright", "web"],
    ["old/test/a.js", "", "Mocha", "old"],
    ["a.test.js", "const test = require('node:test')", "node:test", ""],
    ["py/tests/test_a.py", "", "pytest", "py"],
    ["go/cart/cart_test.go", "", "Go", "go"],
    ["m/src/test/java/ATest.java", "", "Maven", "m"],
    ["g/app/src/test/ATest.kt", "", "Gradle", "g/app"],
    ["spec/a_spec.rb", "", undefined, undefined],
  ])("%s with %j is run by %s", (file, source, name, folder) => {
    const found = detect(file, source);
    expect([found?.runner.name, found?.folder]).toEqual([name, folder]);
  });

  test("each runner takes the admin's command that names it, or else one that names none", () => {
    const commandOf = (file) => detect(file, "", "uv run pytest\nnpm test --").command.join(" ");
    expect(["py/test_a.py", "web/a.test.js"].map(commandOf)).toEqual(["uv run pytest", "npm test --"]);
  });

  test("a report leads to the file by its path, class or package", () => {
    const filesOf = (name) => namedFiles({ file: "", suite: [], place: null, ...name }, paths);
    expect(filesOf({ file: "/ci/x/go/cart/cart_test.go" })).toEqual(["go/cart/cart_test.go"]);
    expect(filesOf({ suite: ["example.com/shop/go/cart"] })).toEqual(["go/cart/cart_test.go"]);
    expect(filesOf({ suite: ["shop.CartTest"] })).toEqual(["m/src/test/java/shop/CartTest.java"]);
  });
});
