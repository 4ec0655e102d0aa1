import { expect, it } from "vitest";
import { parseTestFile } from "@/lib/adapters/test-parser";
import { anEvent, aTest, ONE, planText } from "@/testing/builders";
import { changeOf } from "@/testing/change";
import { parseReport } from "./agents/report";
import { readCodeOwners } from "./code-owners";
import { readOutline } from "./compozy/outline";
import { readConfigFile } from "./config";
import { readEventLog } from "./event-log";
import { executionsIn } from "./executions";
import { readPlan } from "./plan";
import { readRecipes } from "./recipes";
import { readRegistry } from "./registry";
import { readIniEntries } from "./settings/ini";

const DEEP = "[".repeat(10_000) + "]".repeat(10_000);

it("reads an object with a key named toString where text belongs", () => {
  const odd = { toString: 1 };
  expect(readConfigFile("stacked_pr: {toString: 1}", "winnow").problems[0].message).toContain("must be ask or on");
  expect(readRegistry("---\ntask_graph: [{id: T01, type: {toString: 1}}]\n---\n").value).toHaveLength(1);
  expect(executionsIn(anEvent("qa_execution_completed", { plan_path: odd }), ONE, 0)[0].feature).toBe(ONE);
  const curated = anEvent("regression_suite_curated", { curation_pr_url: "a", scope: odd, affected_test_ids: [odd] });
  expect(readEventLog(curated).curations).toHaveLength(1);
});

it("refuses JSON that is nested too deeply to check", () => {
  const line = anEvent("qa_regression_filed", { test_id: 0 }).replace(":0}", `:${DEEP}}`);
  expect(readEventLog(line).unreadable[0].message).toContain("50 levels");
  expect(parseReport("edit", DEEP, String).fault).toContain("50 levels");
});

it("names the first few of thousands of unknown keys", () => {
  const keys = Array.from({ length: 5000 }, (_, index) => `key${index}: 1\n`).join("");
  const { problems } = readPlan(Buffer.from(planText(ONE, [aTest("a")]).replace("tests:", `${keys}tests:`)));
  expect(problems.map(({ line }) => line)).toEqual([4, 5, 6, 7, 8]);
});

it("shortens a task's endless words and gaps", () => {
  const [{ text }] = readOutline(`- a${" ".repeat(50_000)}${"b".repeat(50_000)} c`);
  expect(text).toBe(`a${" ".repeat(400)}${"b".repeat(400)} c`);
});

it("reports build settings that are nested too deeply", async () => {
  const { problems } = await changeOf({ "build.gradle": "" }, { "build.gradle": "test {\n".repeat(5000) });
  expect(problems[0].message).toContain("50 levels");
});

it("stops filling in a Makefile's variables that multiply", () => {
  const variables = [0, 1, 2, 3, 4].map((level) => `V${level} = ${`$(V${level + 1})`.repeat(100)}\n`).join("");
  expect(readRecipes(`${variables}test:\n\t$(V0)`, "make").get("test").lines[0].length).toBeLessThan(3_000_000);
});

it("reads CODEOWNERS with any line ends, and passes over a rule that could backtrack for ever", () => {
  const ownersOf = readCodeOwners(`* @all\r*.ts @web\r${"*a".repeat(30)}b @slow\r${"a".repeat(40_000)} @long`);
  expect([ownersOf("a".repeat(80)), ownersOf("a.ts")]).toEqual([["@all"], ["@web"]]);
});

it("reads an INI key in any case", () => {
  expect(readIniEntries("FAIL_UNDER = 90")).toEqual(readIniEntries("fail_under = 90"));
});

it.each([
  ["a:\u00A01\nb: 2", "no-break space"],
  ["a: 1\rb: 2", "CR alone"],
  ["```yaml\na: 1\n```", "code fence"],
])("names what copying or saving did to %j", (text, cause) => {
  expect(readConfigFile(text, "winnow").problems[0].message).toContain(cause);
});

it("goes on reading test code after a file has crashed the parser", async () => {
  const java = (call) => parseTestFile("ATest.java", `class ATest { @Test void a() { b(() -> c${call}-1)); } }`);
  const [crashed, beside] = await Promise.all([java(".d(".repeat(5000)), java(".d(")]);
  expect(crashed.problems[0].message).toBe("It is nested too deeply.");
  for (const { value } of [beside, await java(".d(")]) expect(value.tests).toHaveLength(1);
});

it("gives up on test code whose errors would keep the parser for minutes, and then reads the next file", async () => {
  const go = (body) => parseTestFile("a_test.go", `package a\nfunc TestA(t *testing.T) {\n  if a {${body}\n}\n}`);
  expect((await go("<!--".repeat(10_000))).problems).toEqual([{ line: 3, message: expect.stringMatching(/too long/) }]);
  expect((await go("")).value.tests).toHaveLength(1);
});
