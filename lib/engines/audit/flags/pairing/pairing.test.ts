import { expect, test } from "vitest";
import { changeOf, flagsOf } from "@/testing/change";

const it = (title: string, ...lines: string[]) => `it("${title}", () => {\n${lines.join(";\n")};\n});\n`;
const ADDS = ["const cart = open('pat')", "cart.add('tea', 2)", "expect(cart.total()).toBe(7)"];
const EMPTIES = ["const cart = open('sam')", "cart.clear()", "expect(cart.items).toEqual([])"];
const SHIPS = ["const parcel = ship('Oslo')", "expect(parcel.days).toBe(3)"];
const SOURCE = { "cart.js": "export function open() {}\nexport function ship() {}\n" };

async function pairsOf(before: Record<string, string>, after: Record<string, string>) {
  const { pairs } = await changeOf(before, after);
  return pairs.map(({ before, after, heirs }) =>
    [before, after, ...heirs].map((version) => version?.anatomy.test.title ?? "-").join(" > "),
  );
}
const inOneFile = (before: string, after: string) => pairsOf({ "a.test.js": before }, { "a.test.js": after });
const deletions = async (...change: Parameters<typeof flagsOf>) =>
  (await flagsOf(...change)).filter(({ flag }) => flag === "RF-8").map(({ test, verdict }) => `${test} ${verdict}`);

test("follows a test that is renamed, edited and moved into another file's suite", async () => {
  const moved = `describe("cart", () => {${it("adds up its items", ...ADDS, "expect(cart.size).toBe(2)")}});`;
  expect(await pairsOf({ "a.test.js": it("adds items", ...ADDS) }, { "b.test.js": moved })).toEqual([
    "adds items > adds up its items",
  ]);
});

test("follows a renamed test whose long text is edited, but not one whose text is new", async () => {
  const checking = (title, ...names) => it(title, `check(\`\n${names.map((name) => `let ${name}`).join("\n")}\`)`);
  const before = checking("counts names", "a", "b", "c", "d");
  expect(await inOneFile(before, checking("counts all names", "a", "b", "c", "d", "e"))).toEqual([
    "counts names > counts all names",
  ]);
  expect(await inOneFile(before, checking("counts all names", "w", "x", "y", "z"))).toContain("counts names > -");
});

test("goes by the body where titles are renumbered", async () => {
  const after = it("case 1", ...SHIPS) + it("case 2", ...ADDS) + it("case 3", ...EMPTIES);
  expect(await inOneFile(it("case 1", ...ADDS) + it("case 2", ...EMPTIES), after)).toEqual([
    "case 1 > case 2",
    "case 2 > case 3",
    "- > case 1",
  ]);
});

test("tells edited tests of one title apart by their code", async () => {
  const { pairs } = await changeOf(
    { "a.test.js": it("works", ...ADDS) + it("works", ...SHIPS) },
    { "a.test.js": it("works", ...SHIPS, "done()") + it("works", ...ADDS, "done()") },
  );
  expect(pairs.map(({ after }) => after?.anatomy.test.line)).toEqual([6, 1]);
});

test("does not take an unrelated new test for the one that was deleted", async () => {
  expect(await inOneFile(it("adds", ...ADDS), it("empties", ...EMPTIES))).toEqual(["adds > -", "- > empties"]);
});

test("names the other half of a split as an heir", async () => {
  const [pair] = await inOneFile(it("adds", ...ADDS, ...SHIPS), it("adds", ...ADDS) + it("ships", ...SHIPS));
  expect(pair).toBe("adds > adds > ships");
});

test.each([
  ["merged into another", it("adds", ...ADDS) + it("ships", ...SHIPS), it("adds", ...ADDS, ...SHIPS)],
  [
    "folded into a table",
    it("to Oslo", "expect(ship('Oslo').days).toBe(3)") + it("to Rome", "expect(ship('Rome').days).toBe(5)"),
    "it.each([['Oslo', 3], ['Rome', 5]])('%s', (city, days) => { expect(ship(city).days).toBe(days); });",
  ],
])("a test that is %s is not deleted", async (_, before, after) => {
  expect(await deletions({ "a.test.js": before }, { "a.test.js": after })).toEqual([]);
});

test("a test that a table leaves out is deleted", async () => {
  const before = ["Oslo", "Rome", "Lima"]
    .map((city, at) => it(city, `expect(ship('${city}').days).toBe(${at})`))
    .join("");
  const after = "it.each([['Oslo', 0], ['Rome', 1]])('%s', (city, days) => { expect(ship(city).days).toBe(days); });";
  expect(await deletions({ "a.test.js": before }, { "a.test.js": after })).toEqual(["Lima PARTIAL"]);
});

test("a deletion is flagged unless its code goes too, or a proposal approved it", async () => {
  const before = { ...SOURCE, "a.test.js": it("adds", ...ADDS) + it("ships", ...SHIPS) };
  const after = { ...SOURCE, "a.test.js": it("adds", ...ADDS) };
  expect(await deletions(before, after)).toEqual(["ships PARTIAL"]);
  expect(await deletions(before, SOURCE)).toEqual(["adds PARTIAL", "ships PARTIAL"]);
  expect(await deletions(before, { ...after, "cart.js": "export function open() {}\n" })).toEqual([]);
  expect(await deletions(before, { ...after, "cart.js": "", "moved.js": `${SOURCE["cart.js"]}\n` })).toEqual([
    "ships PARTIAL",
  ]);
  const approved = [{ origin: "code" as const, file: "a.test.js", suite: [], title: "ships" }];
  expect(await deletions(before, after, { approved })).toEqual([]);
});

test.each([
  [
    "test/help.js",
    "export function check(x) { CODE }",
    "test/a.test.js",
    'import { check } from "./help";\nit("a", () => check(1));',
  ],
  [
    "tests/help.py",
    "def inner(x):\n    CODE\ndef check(x):\n    inner(x)\n",
    "tests/test_a.py",
    "from .help import check\ndef test_a():\n    check(1)\n",
  ],
  [
    "help_test.go",
    "package a\nfunc check(t *testing.T) { CODE }",
    "a_test.go",
    "package a\nfunc TestA(t *testing.T) { check(t) }",
  ],
  [
    "test/Base.java",
    "class Base { void check() { CODE; } }",
    "test/ATest.java",
    "class ATest extends Base { @Test void a() { check(); } }",
  ],
])("a change to %s brings in the test that uses it", async (helper, text, path, user) => {
  const tree = (code: string) => ({ [helper]: text.replace("CODE", code), [path]: user });
  const { pairs } = await changeOf(tree("first()"), tree("second()"));
  expect(pairs.map(({ before, after }) => [before?.file.path, after?.file.path])).toEqual([[path, path]]);
});

test("a test that is commented out is not the one that looks like it", async () => {
  const after = `/* ${it("adds tea", ...ADDS)} */\n${it("adds more", ...ADDS, "cart.pay()")}`;
  const findings = await flagsOf({ "a.test.js": it("adds tea", ...ADDS) }, { "a.test.js": after });
  expect(findings).toMatchObject([{ flag: "RF-1", test: "adds tea", message: "The test is commented out." }]);
});
