import { expect, it } from "vitest";
import { aTest, ONE, TWO } from "@/testing/builders";
import { suiteTest } from "./finding";
import { consolidate, mergeDuplicate } from "./merge";

function merge(kept, other, feature = ONE, how = mergeDuplicate) {
  const current = aTest("a", kept);
  return how({ original: suiteTest(ONE, current), current }, suiteTest(feature, aTest("b", other)));
}

it.each([
  ["AC-2: b", ONE, "AC-1: a; AC-2: b"],
  ["AC-1: a", ONE, "AC-1: a"],
  ["AC-1: a", TWO, `AC-1: a; ${TWO} AC-1: a`],
  ["AC-2: b; AC-3: c", TWO, `AC-1: a; ${TWO} AC-2: b; ${TWO} AC-3: c`],
  ["AC-2: b; and more", TWO, `AC-1: a; ${TWO} AC-2: b; and more`],
  [`${ONE} AC-2: b`, TWO, `AC-1: a; ${ONE} AC-2: b`],
])("joins the covers %s from %s", (covers, feature, joined) => {
  expect(merge({ covers: "AC-1: a" }, { covers }, feature).covers).toBe(joined);
});

it("keeps the longer expected, with the kept commands' file names", () => {
  const commands = ["curl -s -o a.json -D a.txt http://x/p"];
  const other = {
    commands: ["curl 'http://x/p' -D h.txt -o b.json -s"],
    expected: "200, b.json has id, h.txt has ETag",
  };
  expect(merge({ commands, expected: "200" }, other)).toMatchObject({
    commands,
    expected: "200, a.json has id, a.txt has ETag",
  });
});

it("keeps a terse expected that checks more than a wordy one", () => {
  const wordy = { expected: "The HTTP status code of the response is 200." };
  expect(merge(wordy, { expected: "200 and id is 7" }).expected).toBe("200 and id is 7");
});

it("appends other commands as a whole, repeats included", () => {
  const twice = (key) => Array(2).fill(`curl -H 'Idempotency-Key: ${key}' http://x/p`);
  expect(merge({ commands: twice("k") }, { commands: twice("l") }).commands).toEqual([...twice("k"), ...twice("l")]);
  expect(merge({ commands: twice("k") }, { commands: twice("k") }).commands).toEqual(twice("k"));
});

it("consolidates both sequences and expectations, without one overwriting the other's file", () => {
  const [a, b] = ["a", "b"].map((id) => ({
    commands: [`curl -o r.json http://x/${id}`],
    expected: `r.json has ${id}`,
  }));
  expect(merge(a, b, ONE, consolidate)).toMatchObject({
    commands: ["curl -o r.json http://x/a", "curl -o r-2.json http://x/b"],
    expected: "r.json has a. r-2.json has b",
  });
});
