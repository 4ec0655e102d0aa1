import { expect, it } from "vitest";
import { aFeature, aTest, ONE, scanOf, summaryOf } from "@/testing/builders";

const scanWith = (body) => scanOf(aFeature(ONE, [aTest("a"), aTest("b")], { body }));
const [RENAMED, REFUSED] = [(to) => `proposed rename a > ${to}`, (to) => `refused rename a > ${to} (invalid_result)`];

it.each([
  ["rename-request: a → c", [RENAMED("c")]],
  ["- rename-request: `a`->`c`  \r\n", [RENAMED("c")]],
  ["rename-request: a -> c (clearer)", [RENAMED("c")]],
  ["rename-request: a -> c\nrename-request: a → c", [RENAMED("c")]],
  ["rename-request: old -> a", []],
  ["rename-request: older -> old\nrename-request: old -> a", []],
  ["Write rename-request: a -> c to rename.", []],
  ["```\nrename-request: a -> c\n```\n<!--\nrename-request: a -> c\n-->", []],
  ["rename-request: a -> b", [REFUSED("b")]],
  ["rename-request: a -> New Name", [REFUSED("New Name")]],
  ["rename-request: a -> c\nrename-request: b -> c", [RENAMED("c"), "refused rename b > c (invalid_result)"]],
])("%j", async (body, expected) => {
  const scan = await scanWith(body);
  expect([summaryOf(scan), scan.problems]).toEqual([expected, []]);
});

it.each(["rename-request: a", "rename-request: x -> y"])("reports %j", async (body) => {
  expect(await scanWith(`\n${body}`)).toMatchObject({ candidates: [], problems: [{ line: 17 }] });
});
