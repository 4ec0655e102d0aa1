import { expect, test } from "vitest";
import { flagsOf } from "@/testing/change";

const SCRIPT = `const base = 0.01;
const limit = base;
it("totals", () => {
  const other = 1;
  const wanted = {
    n: 1,
    total: 5,
  };
  expect(cart()).toMatchObject(wanted);
  expect(drift()).toBeLessThan(limit);
});
`;
const FILES = { "cart.test.js": SCRIPT, Makefile: "MIN ?= 90\ntest:\n\tpytest --cov-fail-under=$(MIN)\n" };
const BOUND = "expect(drift()).toBeLessThan(limit)";

const findingsAfter = (path, edit) => flagsOf(FILES, { ...FILES, [path]: edit(FILES[path]) });

test.each([
  [
    "a constant that it reaches through another",
    (text) => text.replace("0.01", "0.5").replace("other = 1", "other = 2"),
    [`const base = 0.01;\n${BOUND}`, `const base = 0.5;\n${BOUND}`],
  ],
  [
    "a line of a variable's value",
    (text) => text.replace("    total: 5,\n", ""),
    ["total: 5,\nexpect(cart()).toMatchObject(wanted)", "expect(cart()).toMatchObject(wanted)"],
  ],
  [
    "the code around it",
    (text) => text.replace(`${BOUND};`, "try {\n    $&\n  } catch {}"),
    [`${BOUND};`, `try {\n${BOUND};\n} catch {}`],
  ],
])("a check that reads as before is quoted with %s", async (_, edit, [before, after]) => {
  expect(await findingsAfter("cart.test.js", edit)).toMatchObject([{ flag: "RF-2", before, after }]);
});

test("so is a command, and a waiver of one value does not cover the next", async () => {
  const [[first], [second]] = await Promise.all(
    ["70", "10"].map((floor) => findingsAfter("Makefile", (text) => text.replace("90", floor))),
  );
  expect(first.after).toBe("MIN ?= 70\npytest --cov-fail-under=$(MIN)");
  expect(first.fingerprint).not.toBe(second.fingerprint);
});
