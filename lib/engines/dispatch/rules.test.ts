import { expect, test } from "vitest";
import { checkFiles } from "./files";
import { mayBeReviewed } from "./forecast";
import { surplusOf } from "./gotchas";
import { filesForRed, proofFilesOf, testsOf, unitOf } from "./tasks";

test.each([
  ["src/a.ts", "src/a.ts", "src/a.tsx"],
  ["./src\\a.ts", "src/a.ts", "a.ts"],
  ["src", "src/deep/a.ts", "src2/a.ts"],
  ["src/", "src/.env", "src.ts"],
  ["src/*.ts", "src/a.ts", "src/deep/a.ts"],
  ["src/**/*.{ts,tsx}", "src/deep/a.tsx", "src/a.js"],
  ["app/[slug]/page.tsx", "app/[slug]/page.tsx", "app/s/page.tsx"],
  ["app/(shop)/[id]/*.tsx", "app/(shop)/[id]/page.tsx", "app/shop/[id]/page.tsx"],
  ["src/a*.ts", "src/ab.ts", "src/*.ts"],
  ["docs/*.md", "docs/🌾.md", "docs"],
])("%s covers %s and not %s", (entry, inside, outside) => {
  expect(checkFiles([entry, "never.ts"], [inside, outside])).toMatchObject({ stray: [outside], unused: ["never.ts"] });
});

test("past the limit, the least used go, the oldest of equals first and the newcomer last", () => {
  const gotchas = [3, 1, 1, 2, 0].map((uses, index) => ({ id: "abcde"[index], uses }));
  const gone = (most) =>
    surplusOf(gotchas, most, "e")
      .map(({ id }) => id)
      .join("");
  expect([6, 5, 4, 2, 0].map(gone)).toEqual(["", "", "b", "bcd", "bcdae"]);
});

const entry = (disposition, file = "", coveredBy = "") => ({ disposition, file, coveredBy });
const taskOf = (...tddSpec) => ({ id: "T", title: "", declaredFiles: ["a.ts"], dependsOn: [], tddSpec });

test.each([
  [["new-surface", "behavior-change"], true, "red-green"],
  [["behavior-change"], true, "green"],
  [["covered-by-existing"], true, "green"],
  [["no-behavior"], true, "none"],
  [["new-surface"], false, "none"],
])("the dispositions %j, with a runner: %s, need %s", (dispositions, hasRunner, proof) => {
  expect(unitOf(taskOf(...dispositions.map((one) => entry(one))), {}, hasRunner).proof).toBe(proof);
});

test("a task may write its tests but not the one that covers it, and each is run", () => {
  const task = taskOf(entry("new-surface", "./a.test.ts"), entry("covered-by-existing", "", "b.test.ts::adds"));
  expect(unitOf(task, {}, true).files).toEqual(["a.ts", "a.test.ts"]);
  expect(proofFilesOf(testsOf(task), [])).toEqual({ fresh: ["a.test.ts"], all: ["a.test.ts", "b.test.ts"] });
  expect(proofFilesOf([entry("new-surface")], ["c.ts", "c.test.ts"]).fresh).toEqual(["c.test.ts"]);
});

test("a task with a risk keeps its security review when its score is overridden", () => {
  const isReviewed = (risks, securityReview) =>
    mayBeReviewed(unitOf({ ...taskOf(), facets: { risks } }, { score: 10 }, true), { securityReview });
  const money = [{ class: "money" }];
  expect([isReviewed(money, "on"), isReviewed(money, "off"), isReviewed([], "on")]).toEqual([true, false, false]);
});

test("a new test is seen to fail with its fixtures, unless they are the work", () => {
  const [fresh, fixture] = ["test/a.test.ts", "test/fixtures.ts"];
  expect(filesForRed([fresh], ["a.ts", fresh, fixture])).toEqual([fresh, fixture]);
  expect(filesForRed([fresh], ["README.md", fresh, fixture])).toEqual([fresh]);
});
