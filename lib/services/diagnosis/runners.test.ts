import { expect, test } from "vitest";
import { LEND_PACKAGES, withRunner } from "@/testing/runners";

const title = "is empty (at first) $(id) [x]";

test("Vitest runs one test alone, and its file in the order of a seed", async () => {
  const files = {
    "web/package.json": '{ "type": "module", "devDependencies": { "vitest": "*" } }',
    "web/cart.test.js": `import { describe, expect, test } from "vitest";
      const cart = [];
      describe("cart", () => {
        test("fills", () => cart.push(1));
        test(${JSON.stringify(title)}, () => expect(cart).toEqual([]));
      });`,
  };
  const project = { files, test: { file: "cart.test.js", suite: ["cart"], title }, setUp: LEND_PACKAGES };
  await withRunner(project, async (attempt) => {
    expect(await attempt("alone", 1)).toMatchObject({ outcome: "passed", seed: null });
    expect(await attempt("group", 1)).toMatchObject({ outcome: "failed", seed: 1 });
    expect(await attempt("group", 3)).toMatchObject({ outcome: "passed", seed: 3 });
  });
});

test("node:test reaches a subtest through its parent", async () => {
  const files = {
    "cart.test.mjs": `import { test } from "node:test";
      test("spoils", () => { globalThis.isSpoilt = true; });
      test("cart", (t) => t.test(${JSON.stringify(title)}, () => { if (globalThis.isSpoilt) throw new Error("Spoilt"); }));`,
  };
  await withRunner({ files, test: { suite: ["cart"], title } }, async (attempt) => {
    expect(await attempt("alone", 1)).toMatchObject({ outcome: "passed" });
    const message = expect.stringContaining("Spoilt");
    expect(await attempt("group", 1)).toMatchObject({ outcome: "failed", seed: null, message });
  });
});
