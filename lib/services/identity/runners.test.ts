import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packageRoot } from "@/lib/adapters/package-root";
import { projectOf, resolveOutput } from "@/testing/runner-output";

const env = { PATH: process.env.PATH };

test("Vitest's JUnit and JSON, run in a sub-project", async () => {
  const files = {
    "web/src/cart.test.ts": `describe("cart", () => {
      it("keeps a > b", () => {});
      it.each([[1, "one"], [2, "two"]])("spells %i as %s", () => {});
      describe.each([{ unit: "EUR" }])("in $unit", () => { it("rounds", () => {}); });
      it.skip("waits", () => {});
      it("twin", () => {});
      it("twin", () => {});
    });`,
    "web/src/stock.test.ts": 'describe("cart", () => { it("waits", () => {}); });',
  };
  const cwd = join(projectOf(files), "web");
  const reporters = ["junit", "json"].flatMap((name) => [`--reporter=${name}`, `--outputFile.${name}=${name}.out`]);
  const vitest = join(packageRoot(), "node_modules/vitest/vitest.mjs");
  await execa("node", [vitest, "run", "--globals", "--no-isolate", "--maxWorkers=1", ...reporters], {
    cwd,
    env,
    extendEnv: false,
  });
  for (const name of ["junit", "json"]) {
    expect(await resolveOutput(files, readFileSync(join(cwd, `${name}.out`), "utf8"))).toEqual([
      "unmatched: twin",
      "unmatched: twin",
      "web/src/cart.test.ts > cart > in $unit > rounds",
      "web/src/cart.test.ts > cart > keeps a > b",
      "web/src/cart.test.ts > cart > spells %i as %s",
      "web/src/cart.test.ts > cart > spells %i as %s",
      "web/src/cart.test.ts > cart > waits",
      "web/src/stock.test.ts > cart > waits",
    ]);
  }
});

test("node:test's JUnit, which may name no file", async () => {
  const files = {
    "cart.test.mjs": `import test, { describe, it } from "node:test";
      const behavesLikeStore = () => { it("saves", () => {}); };
      describe("cart", () => {
        describe("when empty", () => { it("costs <0> & no more", () => {}); });
        for (const unit of ["EUR", "USD"]) it(\`pays in \${unit}\`, () => {});
        behavesLikeStore();
      });
      test("parent", async (t) => { await t.test("child", { skip: "Later" }, () => {}); });`,
  };
  const { stdout } = await execa("node", ["--test", "--test-reporter=junit"], {
    cwd: projectOf(files),
    env,
    extendEnv: false,
  });
  expect(await resolveOutput(files, stdout)).toEqual([
    `cart.test.mjs > cart > pays in \${unit}`,
    `cart.test.mjs > cart > pays in \${unit}`,
    "cart.test.mjs > cart > when empty > costs <0> & no more",
    "cart.test.mjs > parent > child",
    "cart.test.mjs > saves",
  ]);
});
