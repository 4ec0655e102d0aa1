import { expect, test } from "vitest";
import { changeOf } from "@/testing/change";
import { notesOnUnseenTests } from "./unseen";

test("an edited test file that the rules cannot see into is named, and product code that is named like a test is not", async () => {
  const filesWith = (value) => ({
    "cart_test.go": `package cart\n\nimport (\n\t"testing"\n\t. "gopkg.in/check.v1"\n)\n\nfunc Test(t *testing.T) { TestingT(t) }\n\nfunc (s *S) TestAdds(c *C) { c.Assert(Add(), Equals, ${value}) }\n`,
    "test/tax.js": `exports.adds = () => assert.equal(add(), ${value});\n`,
    "lib/test-rows.ts": `export const fits = (row) => /a/.test(row, ${value});\n`,
    "lib/spec/read.ts": `export const most = ${value};\n`,
    "shop/testing.py": `MOST = ${value}\n`,
    "src/main/java/TestRunner.java": `class TestRunner { int most = ${value}; }\n`,
    "cart.test.js": `exports.adds = { test: (t) => t.equal(add(), ${value}) };\n`,
    "fee.test.js": `test("adds", () => expect(add()).toBe(${value}));\n`,
  });
  expect(notesOnUnseenTests(await changeOf(filesWith(1), filesWith(2)))).toEqual([
    expect.stringMatching(/^Read the changes to test\/tax\.js, cart\.test\.js yourself/),
  ]);
});
