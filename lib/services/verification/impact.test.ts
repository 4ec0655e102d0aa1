// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { parseCode } from "@/lib/adapters/test-parser";
import { depthOfChange, languageOfSource, shapeOf } from "@/lib/engines/verification/code-shape";
import { GitRepository } from "@/testing/git-repository";
import { assessImpact } from "./impact";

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
  const shape = async (text) => (await parseCode(path, text, languageOfSource(path), shapeOf)).value;
  expect(depthOfChange(await shape(before), await shape(after))).toBe(depth);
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
