import fc from "fast-check";
import { expect, test } from "vitest";
import { modelOf, pathOf, testIn } from "@/testing/test-code";
import { testFiles } from "@/testing/test-files";
import { isInside } from "./model";
import { removeTests } from "./remove";
import { restoreTest } from "./restore";

const leavesOf = ({ tests }) => tests.filter((outer) => !tests.some((inner) => isInside(outer, inner)));
const contentOf = (model) => leavesOf(model).map((found) => `${pathOf(found)} ${found.fingerprint}`);
const importsOf = ({ imports }) => imports.flatMap(({ names }) => names);

function isSubsequence(part, whole) {
  let at = 0;
  for (const character of whole) if (part.startsWith(character, at)) at += character.length;
  return at === part.length;
}

test("removing any tests leaves exactly the others, and restoring them in any order brings all back", async () => {
  await fc.assert(
    fc.asyncProperty(testFiles, fc.array(fc.nat(), { minLength: 1, maxLength: 9 }), async ({ path, text }, picks) => {
      const model = JSON.parse(JSON.stringify(await modelOf(path, text)));
      const leaves = leavesOf(model);
      const chosen = [...new Set(picks.map((pick) => leaves[pick % leaves.length]))];
      const removal = removeTests(text, model, chosen);
      expect(removal).toMatchObject({ ok: true });

      let current = { text: removal.text, model: await modelOf(path, removal.text) };
      expect(contentOf(current.model)).toEqual(contentOf(model).filter((_, at) => !chosen.includes(leaves[at])));
      expect(importsOf(current.model).filter(({ uses, name }) => uses.length === 0 && name !== "describe")).toEqual([]);
      expect(isSubsequence(removal.text, text)).toBe(true);
      expect(removal.text[0] === "\uFEFF").toBe(text[0] === "\uFEFF");

      for (const gone of chosen) {
        const restored = restoreTest(current.text, current.model, text, model, gone);
        expect(restored).toMatchObject({ ok: true });
        current = { text: restored.text, model: await modelOf(path, restored.text) };
      }
      expect(contentOf(current.model)).toEqual(contentOf(model));
      const used = (file) =>
        importsOf(file)
          .flatMap(({ name, uses }) => (uses.length > 0 ? name : []))
          .sort();
      expect(used(current.model)).toEqual(used(model));
      expect(current.text).not.toMatch(text.includes("\r") ? /(?<!\r)\n|\r(?!\n)/ : /\r/);
    }),
    { numRuns: 150 },
  );
});

async function without(path, text, ...titles) {
  const model = await modelOf(path, text);
  const removal = removeTests(
    text,
    model,
    titles.map((title) => testIn(model, title)),
  );
  return removal.ok ? removal.text : `${removal.refusals[0].code}: ${removal.refusals[0].reason}`;
}

const GO = 'package a\n\nimport (\n\t"net/url"\n\t"testing"\n)\n\n';

test.each([
  [
    "a suite goes with its hooks, and the file's own comment stays",
    "a.test.js",
    '// @ts-nocheck\ndescribe("s", () => {\n  beforeEach(reset);\n  it("x", f); // why\n});\n\nit("b", f);\n',
    '// @ts-nocheck\n\nit("b", f);\n',
  ],
  [
    "a semicolon that guards the next line stays",
    "a.test.js",
    'const a = b\nit("x", f)\n;[1].map(f)\nit("b", f)\n',
    'const a = b\n;[1].map(f)\nit("b", f)\n',
  ],
  [
    "required names go, and an import that was never used stays",
    "a.test.js",
    'const { a, b: c } = require("m");\nconst idle = require("n");\nit("x", () => c());\nit("b", () => a());\n',
    'const { a } = require("m");\nconst idle = require("n");\nit("b", () => a());\n',
  ],
  [
    "a variable does not keep the package that it hides",
    "a_test.go",
    `${GO}func TestA(t *testing.T) {\n\tt.Run("x", func(t *testing.T) { url.Parse("") })\n\turl := get()\n\turl.Do()\n}\n`,
    'package a\n\nimport (\n\t"testing"\n)\n\nfunc TestA(t *testing.T) {\n\turl := get()\n\turl.Do()\n}\n',
  ],
])("%s", async (_, path, text, expected) => {
  expect(await without(path, text, "x")).toBe(expected);
});

test("Python keeps the comment of what follows, and an import that is marked as needed", async () => {
  const [head, tail] = ["from db import store  # noqa: F401\n\n\n", "# About b.\ndef test_b():\n    pass\n"];
  expect(
    await without(
      "test_a.py",
      `${head}class TestA:\n    def test_x(self, store):\n        pass\n\n\n${tail}`,
      "test_x",
    ),
  ).toBe(head + tail);
});

test.each([
  ["a.test.js", 'it.each([1])("x", f); it("b", f);', "x", /^one_case/],
  ["a.test.js", 'rows.forEach(() => { it("x", f); }); it("b", f);', "x", /^one_case/],
  ["a.test.js", 'function shared() { it("x", f); } it("b", f);', "x", /A function defines it/],
  ["a.test.js", 'a && it("x", f); it("b", f);', "x", /larger statement/],
  ["a.test.js", 'if (a) { it("x", f); } it("b", f);', "x", /under a condition/],
  ["a.test.js", 'describe("s", () => { behavesLikeCart(); it("x", f); }); it("b", f);', "x", /leave “s” with no test/],
  ["a.test.js", 'test("x", async (t) => { await t.test("y", f); }); it("b", f);', "x", /has subtests/],
  ["a.test.js", 'it("x", f);', "x", /^last_test/],
  ["test_a.py", "def test_x(): pass\ndef test_b(): test_x()\n", "test_x", /calls it/],
  ["test_a.py", "class TestA:\n  def test_x(s): pass\nclass TestB(TestA): pass\n", "test_x", /inherit/],
  ["test_a.py", "class TestB(Base):\n  def test_x(s): pass\n", "test_x", /leave “TestB”/],
  [
    "a_test.go",
    'package a\nfunc TestA(t *testing.T) {\n db := open()\n t.Run("x", func(t *testing.T) { db.Do() })\n}',
    "x",
    /Nothing else uses db/,
  ],
  [
    "a_test.go",
    'package a\nimport "testing"\nimport "x.io/odd-lib"\nfunc TestX(t *testing.T) { other.Do() }',
    "TestX",
    /Nothing else uses other/,
  ],
  ["a_test.go", "package a\nfunc TestX(t *testing.T) {}\nfunc TestB(t *testing.T) { TestX(t) }", "TestX", /calls it/],
  ["ATest.java", "import org.junit.Test;\nclass ATest { @Test public void x() {} }", "x", /^last_test/],
])("a removal that is not safe is refused: %s %s", async (path, text, title, reason) => {
  expect(await without(path, text, title)).toMatch(reason);
});

async function restored(path, current, old, title = "x") {
  const model = await modelOf(path, old);
  const result = restoreTest(current, await modelOf(path, current), old, model, testIn(model, title));
  return result.ok ? result.text : result.reason;
}

test("a test comes back into a file that has moved on, with its suite and none of its old neighbours", async () => {
  const old =
    'import { a, b } from "m";\n\ndescribe("s", () => {\n  it("x", () => a());\n\n  it("y", () => b());\n});\n';
  expect(await restored("a.test.js", 'import { c } from "m";\r\n\r\nit("new", () => c());\r\n', old)).toBe(
    'import { a, c } from "m";\r\n\r\nit("new", () => c());\r\n\r\ndescribe("s", () => {\r\n  it("x", () => a());\r\n});\r\n',
  );
});

test.each([
  ['it("x", f);', 'it("x", g);', /already has/],
  ['it("b", f);', 'function helper() {}\nit("x", () => helper());', /uses helper, which is no longer/],
  ['const a = 1;\nit("b", f);', 'import { a } from "m";\nit("x", () => a());', /now names something else/],
  ['it("b", f);', 'for (const a of b) it("x", f);', /by itself/],
])("a restore that would not work is refused (%#)", async (current, old, reason) => {
  expect(await restored("a.test.js", current, old)).toMatch(reason);
});
