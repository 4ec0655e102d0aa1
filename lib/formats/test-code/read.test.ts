import { expect, test } from "vitest";
import { parseTestFile } from "@/lib/adapters/test-parser";
import { modelOf, pathOf, testIn } from "@/testing/test-code";
import { testLanguageOf } from "./files";

function summaryOf({ tests }) {
  return tests.map((found) => {
    const { skip, focus, isRepeated } = found;
    const skipped =
      skip && `${skip.isConditional ? "may skip" : "skips"} by ${skip.marker}${skip.reason ? `: ${skip.reason}` : ""}`;
    return [pathOf(found), skipped, focus && "focused", isRepeated && "repeated"].filter(Boolean).join(" | ");
  });
}

test("test files are known by their runners' conventions", () => {
  const yes = [
    "a.test.ts",
    "src/__tests__/a.jsx",
    "test/a.mjs",
    "a.cy.js",
    "test_a.py",
    "a_test.go",
    "src/test/java/A.java",
  ];
  const no = [
    "latest.js",
    "a.ts",
    "test/a.d.ts",
    "node_modules/a/a.test.js",
    "a.go",
    "x/testdata/a_test.go",
    "src/main/java/A.java",
  ];
  expect([...yes, ...no].filter(testLanguageOf)).toEqual(yes);
});

test("JavaScript: suites, templates, aliases, subtests and every way to skip", async () => {
  const model = await modelOf(
    "a.test.ts",
    `import { test as base } from "@playwright/test";
const slow = base.extend<{ a: 1 }>({});
vi.mock("x", async (original) => original<typeof import("x")>());
describe.only("cart", () => {
  // Waits for the new API.
  it.skip("it\\'s off", () => {});
  it.each([1, 2])("adds %i at 100%%", () => {});
  for (const name of names) it(\`loads \${name}\`, function () { if (windows) this.skip(); });
  it("is pending");
});
xdescribe("old", () => { it("one" + " two", () => {}); });
slow("mobile", async () => { test.skip(isMobile, "No hover"); await test.step("step", () => {}); });
test("parent", { skip: "Flaky" }, async (t) => { await t.test("child", () => { /x/.test("y"); }); });
(ci ? it.skip : it)("local", () => { process.exit(0); });
test.skipIf(ci)("fast", { skip: false }, () => {});
const files = { "a.js": test("a helper"), others: [test("another", "x")] };`,
  );
  expect(summaryOf(model)).toEqual([
    "cart > it's off | skips by it.skip: Waits for the new API. | focused",
    "cart > adds %i at 100% | focused | repeated",
    `cart > loads \${name} | may skip by this.skip | focused | repeated`,
    "cart > is pending | skips by no body | focused",
    "old > one two | skips by xdescribe",
    "mobile | may skip by test.skip: No hover",
    "parent | skips by { skip }: Flaky",
    "parent > child | skips by { skip }: Flaky",
    "local | may skip by it.skip",
    "fast | may skip by test.skipIf",
  ]);
  expect(model.tests[1]).toMatchObject({ line: 7, pattern: ["adds ", " at 100%"] });
});

test("Python: classes, decorators and calls that skip", async () => {
  const text = `import pytest

@pytest.fixture
def test_data(): return 1

# About rounding.
@pytest.mark.parametrize("n", [1, 2])
@pytest.mark.skipif(WINDOWS, reason="No " "fork")
async def test_rounds(n): pass

@unittest.skip("Old")
class CartCase(unittest.TestCase):
    def helper(self): pass
    def test_adds(self): pass

class TestOuter:
    class TestInner:
        def test_deep(self):
            pytest.skip("Later")
`;
  const model = await modelOf("test_a.py", text);
  expect(summaryOf(model)).toEqual([
    "test_rounds | may skip by pytest.mark.skipif: No fork | repeated",
    "CartCase > test_adds | skips by unittest.skip: Old",
    "TestOuter > TestInner > test_deep | skips by pytest.skip: Later",
  ]);
  const { start, end, line } = testIn(model, "test_rounds");
  expect([line, text.slice(start, end)]).toEqual([9, expect.stringMatching(/^# About rounding.*pass$/s)]);
});

test("Go: subtests, tables, examples and testify suites", async () => {
  const model = await modelOf(
    "a_test.go",
    `package a
func TestMain(m *testing.M) {}
func Testify(t *testing.T) {}
func BenchmarkA(b *testing.B) {}
func TestCart(t *testing.T) {
	cmd.Run("not a test", nil)
	t.Run("is off", func(t *testing.T) { t.Skip("Later") })
	for i := range rows { t.Run(fmt.Sprintf("row %d", i), func(t *testing.T) { if short { t.SkipNow() } }) }
}
func (s *DBSuite) TestSaves() { s.Run("twice", func() {}) }
func TestDB(t *testing.T) { suite.Run(t, &DBSuite{}) }
func ExampleSilent() {}
func ExampleCart() {
	// Output: 1
}`,
  );
  expect(summaryOf(model)).toEqual([
    "TestCart",
    "TestCart > is off | skips by t.Skip: Later",
    "TestCart > row %d | may skip by t.SkipNow | repeated",
    "DBSuite > TestSaves",
    "DBSuite > TestSaves > twice",
    "TestDB",
    "ExampleCart",
  ]);
  expect(model.suites.at(-1)).toMatchObject({ title: "TestDB", inherits: ["DBSuite"] });
});

test("Java: nested classes, display names and parameters", async () => {
  const model = await modelOf(
    "CartTest.java",
    `package com.shop;
class CartTest {
  @Test @DisplayName("Adds an item") void adds() {}
  @org.junit.Test @Ignore("Old") public void old() {}
  @ParameterizedTest(name = "{0} is even") @DisabledOnOs(WINDOWS) void even(int n) {}
  void helper() {}
  @Nested @Disabled class WhenEmpty { @Test void total() {} }
}`,
  );
  expect(summaryOf(model)).toEqual([
    "CartTest > adds",
    "CartTest > old | skips by @Ignore: Old",
    "CartTest > even | may skip by @DisabledOnOs | repeated",
    "CartTest > WhenEmpty > total | skips by @Disabled",
  ]);
  expect([model.namespace, model.tests[0].displayName, model.tests[2].pattern]).toEqual([
    "com.shop",
    "Adds an item",
    ["", " is even"],
  ]);
});

test("JUnit does not run a method that is private, static or gives a value", async () => {
  const model = await modelOf(
    "ATest.java",
    `import org.junit.jupiter.api.*;
class ATest {
  @Test private void hidden() {}
  @Test static void shared() {}
  @Test int counts() { return 1; }
  @TestFactory List<DynamicTest> made() { return all(); }
}`,
  );
  expect(model.tests.map(({ skip }) => skip?.marker)).toEqual(["private", "static", "its return type", undefined]);
});

test("a fingerprint ignores layout, comments, quotes and the title, and nothing else", async () => {
  const { tests } = await modelOf(
    "a.test.js",
    `it("a", () => { expect(sum("x", 1)).toBe(2); });
it('b', () => {\n  // Why\n  expect(sum('x', 1,)).toBe(2)\n})
it("c", () => { expect(sum("x", 1)).toBe(3); });`,
  );
  expect(tests.map(({ fingerprint }) => fingerprint === tests[0].fingerprint)).toEqual([true, true, false]);
});

test.each([
  ["a.test.js", 'it("a", () => {});\nit("b", () => {{);\n', 2, /syntax/],
  ["test_a.py", "import os\n\ndef test_a(:\n    pass\n", 3, /syntax/],
  ["a_test.go", `package a\nvar x = a${"*a".repeat(2100)}`, 0, /nested too deeply/],
  ["a.test.js", `x = ${"[".repeat(20_000)}${"]".repeat(20_000)}`, 0, /nested too deeply/],
  ["a.test.js", " ".repeat(2_000_001), 0, /limit/],
])("a file that cannot be read is a problem, with its line (%#)", async (path, text, line, message) => {
  expect(await parseTestFile(path, text)).toEqual({
    ok: false,
    problems: [{ line, message: expect.stringMatching(message) }],
  });
});
