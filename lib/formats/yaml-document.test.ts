import { expect, it } from "vitest";
import { readYaml, wholeFile } from "./yaml";

const read = (yaml) => readYaml(wholeFile(yaml));
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

it.each([
  ["brackets", "[".repeat(100_000), "nested more than 50"],
  ["keys on one line", "a: b: ".repeat(20_000), "nested more than 50"],
  ["indents", `${lines(60, (n) => `${" ".repeat(n)}a:`)} b`, "nested more than 50"],
  ["a chain of aliases", `a0: &a0 x\n${lines(60, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)}`, "nested more than 50"],
  ["merges that double", `a0: &a0 {}\n${lines(20, (n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}]}`)}`, "200,000"],
  ["copies of a long text", `a: &a ${"x".repeat(100_000)}\nb: [${"*a,".repeat(100)}]`, "200,000"],
  ["a list inside itself", "a: &a 1\nb: &a [*a]", "no finished anchor"],
  ["two documents", "a: 1\n---\na: 2", "more than one"],
])("refuses %s", (_, yaml, cause) => {
  expect(read(yaml).problems[0].message).toContain(cause);
});

it("reads an anchor that is used a thousand times", () => {
  const { value } = read(`base: &base {tier: smoke}\ntests:\n${lines(1000, (n) => `- {<<: *base, id: ${n}}`)}`);
  expect(value.tests.at(-1)).toEqual({ tier: "smoke", id: 999 });
});

it("gives only plain data, whatever the tags", () => {
  expect(read("%YAML 1.1\n---\na: !!omap [b: 1]\nc: !!binary aGk=").value).toEqual({ a: [{ b: 1 }], c: "aGk=" });
});
