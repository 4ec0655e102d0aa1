// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { parseCode } from "@/lib/adapters/test-parser";
import { depthOfChange, languageOfSource, shapeOf } from "@/lib/engines/verification/code-shape";
import { signOfNewBehaviour } from "@/lib/engines/verification/new-behaviour";
import { GitRepository } from "@/testing/git-repository";
import { assessImpact } from "./impact";

const shape = async (path, text) => (await parseCode(path, text, languageOfSource(path), shapeOf)).value;

it.each([
  ["a.js", "let a = f('x', 1)", '// Why.\nlet a = f(\n  "x",\n  1,\n);\n', "layout"],
  ["a.js", "function f(a) { return a + 1 }", "function f(count) { return count + 1 }", "names"],
  ["a.js", "function f(a, b) { return a - b }", "function f(a, b) { return b - a }", "code"],
  ["a.js", "function f(a) { return { a } }", "function f(b) { return { b } }", "code"],
  ["a.js", "export function f() {}", "export function g() {}", "code"],
  ["a.py", "def f(): pass\n", "def g(): pass\n", "code"],
  ["a.py", "(a) = b\n", "(a,) = b\n", "code"],
  ["a.js", "parseInt(x)", "parseFloat(x)", "code"],
  ["a.js", "f('a b')", "f('a  b')", "code"],
  ["a.js", "f(`a ${b} c`)", "f(`a ${b}  c`)", "code"],
  ["a.js", "f([1,])", "f([1,,])", "code"],
  ["a.js", "function f() { return 1 }", "function f() { return\n1 }", "code"],
  ["a.js", "#!/bin/a\nf()", "#!/bin/b\nf()", "code"],
  ["a.py", "def f():\n  a()\n", 'def f():\n    """Why."""\n    a()  # Now.\n', "layout"],
  ["a.py", "if a:\n  b()\n  c()\n", "if a:\n  b()\nc()\n", "code"],
  ["a.py", "x = a[1]\n", "x = a[1,]\n", "code"],
  ["a.py", "x = 1\n", "x = 1,\n", "code"],
])("sees how deep the change of %s from %j to %j goes", async (path, before, after, depth) => {
  expect(depthOfChange(await shape(path, before), await shape(path, after))).toBe(depth);
});

it.each([
  ["a.js", "f = (xs) => xs", "f = (xs, n = 10) => xs.slice(0, n)", "a.js has the new value 10"],
  ["a.js", "if (a < b) f()", "if (a <= b) f()", "a.js has <= where it had <"],
  ["a.py", "f(a, strict=True)\n", "f(a, strict=False)\n", "a.py has False where it had True"],
  ["a.py", "x = a > b and c\n", "x = a >= b and c\n", "a.py has >= where it had >"],
  ["a.py", "f(a)\n", 'if not a:\n  raise E("empty")\nf(a)\n', 'a.py has the new value "empty"'],
  ["a.go", "package a\nvar rate = 0.2\n", "package a\nvar rate = 0.25\n", "a.go has the new value 0.25"],
  ["A.java", "class A { long a = 5L; }", "class A { long a = 6L; }", "A.java has the new value 6L"],
  ["a.js", "if (a < b) f()", "if (b > a) f()", null],
  ["a.js", "f(1000 * a)", "const SECOND = 1_000; f(SECOND * a)", null],
  ["a.js", "for (const x of xs) n += x", "n = xs.reduce((a, b) => a + b, 0)", null],
  ["a.js", 'f("Hello, " + name)', 'import g from "./moved"; require("node:path"); f(`Hello, ${name}`)', null],
  ["a.py", 'f("Total %.2f" % n)\n', 'def show():\n  """Why."""\n  f(f"Total {round(n, 2)}")\n', null],
  ["a.go", "package a\n", 'package a\nimport "strings"\n', null],
])("finds what speaks against %s going from %j to %j being a refactor", async (file, before, after, sign) => {
  const rewrite = { file, before: await shape(file, before), after: await shape(file, after) };
  expect(signOfNewBehaviour([rewrite])).toBe(sign);
});

it("reads a change's depth and its importers from the commits", async () => {
  const folder = mkdtempSync(join(tmpdir(), "winnow-impact-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const repository = new GitRepository(folder, false);
  const base = repository.commit({ "sum.js": "export const sum = 1", "cart.js": 'import "./sum.js"' });
  const impactOf = (files) =>
    assessImpact(folder, { request: { changedFiles: [] }, base, head: repository.commit(files), changedFiles: [] });

  expect(await impactOf({ "sum.js": "// One.\nexport const sum = 1;\n" })).toMatchObject({
    isInert: true,
    uncovered: [],
  });
  expect(await impactOf({ "sum.js": null })).toMatchObject({
    isInert: false,
    affected: [{ file: "sum.js" }, { file: "cart.js", why: "imports sum.js" }],
    uncovered: ["cart.js"],
  });
});

it("lets a refactor move a value to a new file, but not change it", async () => {
  const folder = mkdtempSync(join(tmpdir(), "winnow-impact-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const repository = new GitRepository(folder, false);
  const base = repository.commit({ "tax.js": "export const tax = 20", "tax.test.js": 'import "./tax.js"' });
  const request = { changedFiles: [], summary: "A pure refactor", requirements: "" };
  const moved = (rate) => {
    const head = repository.commit({
      "tax.js": 'export * from "./rates.js"',
      "rates.js": `export const tax = ${rate}`,
    });
    return assessImpact(folder, { request, base, head, changedFiles: [] });
  };
  expect((await moved(20)).isInert).toBe(true);
  expect(await moved(21)).toMatchObject({ isInert: false, reason: expect.stringMatching("has the new value 21") });
});
