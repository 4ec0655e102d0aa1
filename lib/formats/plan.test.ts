import { expect, it } from "vitest";
import { aTest, ONE, planText } from "@/testing/builders";
import { linesOfIds, readPlan } from "./plan";
import { encodeText } from "./text";

const tests = [aTest("a"), aTest("b", { tier: "smoke", components: ["api"] })];
const clean = planText(ONE, tests);

it.each(["utf-8", "utf-8-bom", "utf-16le", "utf-16be", "utf-16le-bare", "utf-16be-bare"])(
  "reads %s with CRLF",
  (encoding) => {
    const { value } = readPlan(encodeText({ encoding, text: clean.replaceAll("\n", "\r\n") }));
    expect(value.tests).toEqual(tests);
    expect(Object.fromEntries(linesOfIds(value))).toEqual({ [ONE]: 3, a: 5, b: 10 });
  },
);

it.each([
  ["---\n", "", 1, "does not start with"],
  [/---\n$/, "", 1, "no closing"],
  ["version: 1", "version: 2", 2, "schema_version must be 1"],
  [ONE, "FEAT-1", 3, "must be a feature ID"],
  ["tests:", "owner: me\ntests:", 4, 'unknown key "owner"'],
  [/tests:.*---/s, "tests: []\n---", 4, "tests must not be empty"],
  ["test_id: b", "test_id: B_1", 10, "lower-case letters"],
  ["test_id: b", "test_id: a", 10, '"a" is used twice'],
  [/ {4}covers.*\n/, "", 5, 'lacks "covers"'],
  [/commands:\n.*/, "commands: []", 7, "commands must not be empty"],
  ["tier:", "teir:", 15, 'the nearest is "tier"'],
  ['"smoke"', "fast", 15, "one of smoke, contract"],
  ['"AC-1: it works"', "AC-1: it works", 6, "YAML is broken"],
  ["    covers", "    covers: x\n    covers", 7, "given twice"],
  ["it works", "caf\xe9", 6, "not valid UTF-8"],
])("reports %s changed to %j at line %i", (from, to, line, cause) => {
  expect(readPlan(Buffer.from(clean.replace(from, to), "latin1")).problems[0]).toEqual({
    line,
    message: expect.stringContaining(cause),
  });
});
