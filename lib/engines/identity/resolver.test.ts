import { expect, test } from "vitest";
import { resolveOutput } from "@/testing/runner-output";
import { pathOf, sourcesOf } from "@/testing/test-code";
import { createResolver } from "./resolver";

const sources = await sourcesOf({
  "web/test/cart.test.js": `describe("cart", () => { describe("total", () => { it("is zero", f); }); it("adds", f); it.each(r)("adds %i", f); it("adds 7", f); });
    it("works", f); it(name, f);`,
  "api/test/cart.test.ts": 'describe("cart", () => { it("adds", f); it("ships", f); });',
  "tests/test_pay.py": "class TestCard:\n  @parameterized.expand(r)\n  def test_pays(self): pass\n",
  "db/suite_test.go": 'package db\nfunc (s *DBSuite) TestSaves() { s.Run("at once", f) }',
  "db/db_test.go": "package db\nfunc TestDB(t *testing.T) { suite.Run(t, new(DBSuite)) }",
  "src/test/java/shop/BaseTest.java": "package shop; abstract class BaseTest { @Test void starts() {} }",
  "src/test/java/shop/CartTest.java": `package shop; @DisplayName("A cart") class CartTest extends BaseTest {
    @Test @DisplayName("Adds an item") void adds() {}
    @ParameterizedTest void rounds(int n) {}
    @Nested class Empty { @Test void adds() {} }
  }`,
});
const resolve = createResolver(sources);
const nameOf = (file, path, variant = "") => ({ file, suite: path.slice(0, -1), title: path.at(-1), variant });

test.each([
  ["/ci/build/web/test/cart.test.js", ["cart", "adds"], "web: cart > adds"],
  ["api/dist/cart.test.js", ["cart", "ships"], "api: cart > ships"],
  ["", ["cart", "total is zero"], "web: cart > total > is zero"],
  ["", ["cart total", "cart total is zero"], "web: cart > total > is zero"],
  ["", ["Root Suite", "cart total", "is zero"], "web: cart > total > is zero"],
  ["", ["api/test/cart.test.ts > cart > adds"], "api: cart > adds"],
  ["", ["is zero"], "web: cart > total > is zero"],
  ["", ["cart", "adds 7"], "web: cart > adds 7"],
  ["", ["cart", "adds 8"], "web: cart > adds %i"],
  ["web/test/cart.test.js", ["anything"], `web: \${name}`],
  ["", ["tests.test_pay.TestCard", "test_pays_0_visa"], "tests: TestCard > test_pays"],
  ["", ["tests/test_pay.py::TestCard::test_pays[a::b]"], "tests: TestCard > test_pays"],
  ["", ["example.com/shop/db", "TestDB", "TestSaves", "at_once"], "db: DBSuite > TestSaves > at once"],
  ["", ["shop.CartTest", "adds()"], "src: CartTest > adds"],
  ["", ["shop.CartTest$Empty", "adds"], "src: CartTest > Empty > adds"],
  ["", ["shop.CartTest.adds"], "src: CartTest > adds"],
  ["", ["A cart", "Adds an item"], "src: CartTest > adds"],
  ["", ["shop.CartTest", "rounds(int)[2]"], "src: CartTest > rounds"],
  ["", ["shop.CartTest", "[2] 1.5"], "src: CartTest > rounds"],
  ["", ["shop.CartTest", "starts"], "src: BaseTest > starts"],
])("%s %j is %s", (file, path, expected) => {
  expect(
    resolve(nameOf(file, path)).map(({ source, test }) => `${source.path.split("/")[0]}: ${pathOf(test)}`),
  ).toEqual([expected]);
});

test.each([
  ["", ["cart", "adds"], 2],
  ["", ["anything"], 0],
  ["", ["deleted suite", "works"], 0],
  ["other.test.js", ["cart", "ships"], 0],
  ["", ["other.CartTest", "adds"], 0],
  ["", ["example.com/shop/other", "TestDB"], 0],
  ["", ["constructor", "__proto__"], 0],
])("%s %j fits %i tests, and so none", (file, path, count) => {
  expect(resolve(nameOf(file, path))).toHaveLength(count);
});

test("a title that ends like a file's name is still a title, in jest-junit's output", async () => {
  const name = "cli runs sub.js";
  const xml = `<testsuites name="jest tests"><testsuite name="cli"><testcase classname="${name}" name="${name}"/></testsuite></testsuites>`;
  const files = { "cli.test.js": 'describe("cli", () => { it("runs sub.js", f); });' };
  expect(await resolveOutput(files, xml)).toEqual(["cli.test.js > cli > runs sub.js"]);
});

test("the results of one test are told apart by variant, values and heir, however they are spelled", () => {
  const instanceOf = (...name) => resolve(nameOf(...name))[0].instance;
  expect(instanceOf("", ["cart adds 8"])).toBe(instanceOf("web/test/cart.test.js", ["cart", "adds 8"]));
  expect(instanceOf("", ["shop.CartTest", "rounds(int)[2]"])).toBe(instanceOf("", ["shop.CartTest", "rounds"], "2"));
  expect(instanceOf("", ["cart adds 8"])).not.toBe(instanceOf("", ["cart adds 9"]));
  expect(instanceOf("", ["cart adds 8"])).not.toBe(instanceOf("", ["cart adds 8"], "firefox"));
  expect(instanceOf("", ["shop.CartTest", "starts"])).not.toBe(instanceOf("", ["shop.BaseTest", "starts"]));
});
