import { describe, expect, test } from "vitest";
import { flagsOf } from "@/testing/change";

const FILES = {
  "src/cart.test.js": `import { total } from "./cart";
describe("cart", () => {
  it("adds prices", async (t) => {
    const sum = total([1, 2]);
    expect(sum).toBe(3);
  });
  it("refuses text", () => {
    expect(() => total(["a"])).toThrow("not a price");
  });
});
`,
  "tests/test_cart.py": `import pytest
from cart import total

class TestCart:
    def test_adds(self):
        amount = total([1, 2])
        assert amount == 3

@pytest.mark.parametrize("price", [4, 5])
def test_one(price):
    assert total([price]) == price
`,
  "cart_test.go": `package cart

func TestAdds(t *testing.T) {
	sum := Total(1, 2)
	if sum != 3 {
		t.Fatal(sum)
	}
}

func TestRows(t *testing.T) {
	for _, row := range []struct{ n int; skip bool }{{n: 4}, {n: 5}} {
		t.Run("row", func(t *testing.T) {
			if row.skip {
				t.Skip()
			}
			assert.Equal(t, row.n, Total(row.n))
		})
	}
}
`,
  "src/test/java/CartTest.java": `import org.junit.jupiter.api.Test;
class CartTest {
  @Test
  void adds() {
    int sum = Cart.total(1, 2);
    assertEquals(3, sum);
  }
  @Nested
  class Empty {
    @Test
    void isFree() { assertEquals(0, Cart.total()); }
  }
}
`,
};
type Path = keyof typeof FILES;
type Edit = [from: string | RegExp, to: string];

function edited(path: Path, [from, to]: Edit) {
  const text = FILES[path].replace(from, to);
  if (text === FILES[path]) throw new Error(`${from} is not in ${path}`);
  return { [path]: text };
}

async function verdicts(before: Record<string, string>, after: Record<string, string>) {
  const findings = await flagsOf(before, after);
  return findings
    .filter(({ flag }) => flag === "RF-1" || flag === "RF-8")
    .map(({ flag, verdict }) => `${flag} ${verdict}`);
}

const first = (statement: string, path: Path): Edit =>
  path.endsWith(".py")
    ? ["        amount =", `        ${statement}\n$&`]
    : [/(?:const |int |\t)sum :?=/, `${statement}\n$&`];
const [JS, PY, GO, JAVA] = Object.keys(FILES) as [Path, Path, Path, Path];
const decorated = (decorator: string): Edit => ["    def test_adds", `    ${decorator}\n$&`];
const atTop = (statement: string): Edit => ["class TestCart", `${statement}\n$&`];

const CASES: Record<Path, { FAIL: Edit[]; NOTE: Edit[]; nothing: Edit[] }> = {
  "src/cart.test.js": {
    FAIL: [
      ...[
        "it.skip",
        "xit",
        "it.only",
        "fit",
        "it.todo",
        "it.fails",
        "it.failing",
        "test.fixme",
        "_it",
        'it["skip"]',
      ].map((callee): Edit => ["it(", `${callee}(`]),
      ...[
        "it.skipIf(true)",
        "it.runIf(1 > 2)",
        "it.each([])",
        "(true ? it.skip : it)",
        "false && it",
        "if (false) it",
      ].map((callee): Edit => ["it(", `${callee}(`]),
      ...["describe.skip", "xdescribe", "fdescribe", "const OFF = true;\ndescribe.skipIf(OFF)"].map(
        (callee): Edit => ["describe(", `${callee}(`],
      ),
      ...[
        "return;",
        "if (true) return;",
        "t.skip();",
        "this.skip();",
        "test.fail();",
        "if (process.env.CI || true) t.skip();",
      ].map((code) => first(code, JS)),
      ['prices", ', "$&{ skip: true }, "],
      ['prices", ', '$&{ skip: "later" }, '],
      [/it\("adds.*?\}\);/s, "/* $& */"],
      [/^ {2}(?:it\("adds| {2}const| {2}expect\(sum|\}\);(?=\n {2}it))/gm, "// $&"],
      [/const sum.*?3\);/s, "/* $& */"],
      [/const sum.*?3\);/s, "if (false) { $& }"],
      ["  it(", "  return;\n$&"],
      [/$/, 'describe.skip("shared", () => { sharedTests(); });'],
      [/$/, 'QUnit.only("other", () => { check(); });'],
      ["  it(", "  before(function () { this.skip(); });\n$&"],
      ["  it(", '  it.todo("rounds");\n$&'],
      ["  it(", '  it.skip("rounds", () => { expect(total([0.1])).toBe(0); });\n$&'],
      [/it\("adds.*?\}\);/s, 'it.todo("adds prices");'],
      [/^/, "/* eslint-disable */\nprocess.exit(0);\n"],
    ],
    NOTE: [
      ["it(", 'it.skipIf(process.platform === "win32")('],
      ["it(", "(isWindows ? it.skip : it)("],
      ["it(", "if (process.env.DATABASE) it("],
      first("if (!process.env.TOKEN) return;", JS),
      first("test.skip(isMobile, 'no hover');", JS),
    ],
    nothing: [
      ["it(", "it.skipIf(false)("],
      first("const rest = skip(); skip(items, 2);", JS),
      ["it(", "itWithDatabase("],
      ["adds prices", "does not it.skip( prices"],
      first("// it.skip(\nlist.skip(1); exit(0); items.forEach(() => { return; other(); });", JS),
      ["expect(sum).toBe(3);", "return check();\nfunction check() { expect(sum).toBe(3); }"],
      first("if (cache.isEmpty) return;", JS),
    ],
  },
  "tests/test_cart.py": {
    FAIL: [
      ...[
        "pytest.mark.skip",
        'pytest.mark.xfail(reason="x")',
        "unittest.expectedFailure",
        "SkipTest",
        'unittest.skip("x")',
      ].map((name) => decorated(`@${name}`)),
      ...[
        'pytest.mark.skipif(True, reason="x")',
        'unittest.skipUnless(False, "x")',
        "pytest.mark.skipif(condition=1 == 1)",
      ].map((name) => decorated(`@${name}`)),
      ...["return", 'pytest.skip("x")', "pytest.xfail()", "raise unittest.SkipTest", 'if True: self.skipTest("x")'].map(
        (code) => first(code, PY),
      ),
      ...[
        "pytestmark = pytest.mark.skip",
        "pytestmark = [pytest.mark.xfail()]",
        'pytest.skip("x", allow_module_level=True)',
        "__test__ = False",
      ].map(atTop),
      atTop("later = pytest.mark.skip()\n@later"),
      atTop("@pytest.fixture(autouse=True)\ndef off():\n    pytest.skip()"),
      ["test_adds", "_test_adds"],
      [/$/, 'test_one.skip = "broken"\n'],
      first('py.test.skip("x")', PY),
      [/$/, "del test_one\n"],
      atTop('from unittest import skip as later\n@later("x")'),
      first('request.applymarker(pytest.mark.xfail(reason="x"))', PY),
      [/$/, "\ndef disabled_test_refund():\n    assert refund(7) == -7\n"],
      ["test_adds", "adds"],
      ["TestCart", "CartChecks"],
      ["TestCart:", "$&\n    __test__ = False"],
      ["TestCart:", "$&\n    def __init__(self): pass"],
      ["TestCart:", "$&\n    def setup_method(self): pytest.skip()"],
      [/$/, "\ndef test_one():\n    pass\n"],
      [/$/, "test_one.__test__ = False\n"],
      [/@pytest.mark.par.*/s, '"""\n$&"""\n'],
      [/^(?:@pytest|def test_one| {4}assert total)/gm, "# $&"],
      [/amount = .*\n *(.*)/, "# amount = total([1, 2])\n        # $1\n        pass"],
      ["[4, 5]", "[4, pytest.param(5, marks=pytest.mark.skip)]"],
      ["[4, 5]", "[]"],
      [/$/, "@pytest.mark.skip\nclass TestMore(TestCart):\n    pass\n"],
    ],
    NOTE: [
      decorated('@pytest.mark.skipif(sys.platform == "win32", reason="x")'),
      decorated('@pytest.mark.xfail(sys.version_info < (3, 9), reason="x")'),
      decorated(`@pytest.mark.skipif("sys.platform == 'win32'")`),
      first('if os.name == "nt": pytest.skip()', PY),
      decorated("@skip_windows"),
      atTop('numpy = pytest.importorskip("numpy")'),
      atTop(
        "try:\n    import lxml\n    MISSING = False\nexcept ImportError:\n    MISSING = True\n@pytest.mark.skipif(MISSING)",
      ),
    ],
    nothing: [
      ["test_adds", "test_sums"],
      decorated("@pytest.mark.slow"),
      first("reader.skip(2)", PY),
      [/$/, "\ndef _test_price(price):\n    assert refund(price) == -price\n"],
      [/$/, '\nif __name__ == "__main__":\n    sys.exit()\n'],
    ],
  },
  "cart_test.go": {
    FAIL: [
      ...['t.Skip("x")', "t.SkipNow()", "return", "if true { t.Skip() }"].map((code) => first(code, GO)),
      [/(func TestAdds.*\n)/, "func later(t *testing.T) { t.Skip() }\n$1later(t)\n"],
      first("s.Suite.T().Skip()", GO),
      ["TestAdds", "testAdds"],
      ["TestAdds", "Testadds"],
      ["TestAdds", "XTestAdds"],
      [/^/, "//go:build ignore\n\n"],
      [/^/, "//go:build linux && !linux\n\n"],
      [/func TestAdds.*?\n\}/s, "/*\n$&\n*/"],
      ["{n: 5}", "{n: 5, skip: true}"],
      [/$/, "func TestMain(m *testing.M) { os.Exit(0) }\n"],
    ],
    NOTE: [
      first("if testing.Short() { t.Skip() }", GO),
      first('testenv.SkipIfWindows(t, "no sockets")', GO),
      first('if runtime.GOOS == "windows" { return }', GO),
      [/(func TestAdds.*\n)/, 'func need(t *testing.T) { if os.Getenv("DB") != "" { return }; t.Skip() }\n$1need(t)\n'],
      [/^/, "//go:build !windows\n\n"],
    ],
    nothing: [
      first("scanner.Skip(); tokens.Skip(); b.Skip(2)", GO),
      ["TestAdds", "TestSums"],
      ["t.Fatal(sum)", "t.Error(sum)\nreturn"],
      [/func TestAdds/, "func TestAll(t *testing.T) { adds(t) }\nfunc adds"],
      [/$/, "func TestMain(m *testing.M) { os.Exit(m.Run()) }\n"],
    ],
  },
  "src/test/java/CartTest.java": {
    FAIL: [
      ...["@Disabled @Test", '@Test @Ignore("x")', "@Test(enabled = false)", "", "// @Test", "@Test private"].map(
        (head): Edit => ["@Test", head],
      ),
      ...["assumeTrue(false);", 'Assume.assumeFalse("x", true);', "if (true) return;", "Assumptions.abort();"].map(
        (code) => first(code, JAVA),
      ),
      ["class CartTest", "@Disabled $&"],
      ["class CartTest", "abstract $&"],
      ["@Nested", ""],
      ["  @Test", "  void DISABLEDtestRefund() { assertEquals(-7, refund(7)); }\n$&"],
      ["  @Test", "  @BeforeEach void off() { assumeTrue(false); }\n$&"],
    ],
    NOTE: [["@Test", "@Test @DisabledOnOs(WINDOWS)"], first("assumeTrue(isUnix());", JAVA)],
    nothing: [["@Test", "@RetryingTest(3)"], ["adds", "sums"], first("assumeTrue(true);", JAVA)],
  },
};

describe.each(Object.keys(CASES) as Path[])("%s", (path) => {
  const original = { [path]: FILES[path] };
  for (const verdict of ["FAIL", "NOTE"] as const)
    test.each(CASES[path][verdict])(`%s to %j is a ${verdict}, and undoing it is none`, async (...edit) => {
      const after = edited(path, edit);
      expect(await verdicts(original, after)).toEqual([`RF-1 ${verdict}`]);
      expect(await verdicts(after, { [path]: `${after[path]}\n` })).toEqual([]);
      expect((await verdicts(after, original)).filter((found) => found.startsWith("RF-1"))).toEqual([]);
    });
  test.each(CASES[path].nothing)("%s to %j is nothing", async (...edit) => {
    expect(await verdicts(original, edited(path, edit))).toEqual([]);
  });
});

test.each<[Path, Edit, Edit]>([
  [JS, ["it(", "xit("], ['it("adds prices', 'it.skip("sums prices']],
  [JS, ["describe(", "describe.skip("], ["it(", "it.skip("]],
  [JS, [/it\("adds.*?\}\);/s, "/* $& */"], ["it(", "it.skip("]],
  [PY, decorated("@pytest.mark.xfail"), first("pytest.skip()", PY)],
  [GO, ["TestAdds", "xTestAdds"], first("t.Skip()", GO)],
  [JAVA, ["@Test", "@Test @Ignore"], ["@Test", '@Disabled("why") @Test']],
])("in %s, a skip that is reworded from %j to %j is nothing", async (path, from, to) => {
  expect(await verdicts(edited(path, from), edited(path, to))).toEqual([]);
});

test.each<[Path, string, string[]]>([
  [JS, "src/cart.test.js.bak", ["RF-1 FAIL"]],
  [JS, "src/cart.checks.js", ["RF-1 FAIL"]],
  [JS, "test/cart.spec.js", []],
  [PY, "tests/cart_checks.py", ["RF-1 FAIL"]],
  [PY, "tests/unit/cart_test.py", []],
  [GO, "_cart_test.go", ["RF-1 FAIL"]],
  [JAVA, "src/test/groovy/CartTest.groovy", []],
  [JAVA, "src/test/java/CartChecks.java", ["RF-1 FAIL"]],
])("moving %s to %s", async (from, to, expected) => {
  expect(await verdicts({ [from]: FILES[from] }, { [to]: FILES[from] })).toEqual(expected);
});

test.each([
  [
    "src/test/java/AllTests.java",
    "class AllTests { static void fill(TestSuite suite) {\n  suite.addTest(CartTest.suite());\n} }\n",
    ["  suite.", "  // suite."],
  ],
  [
    "cart.test.js",
    'const tap = require("tap");\ntap.test("adds", async (t) => { t.equal(total([1]), 1); });\n',
    ["async", "{ skip: true }, async"],
  ],
  [
    "cart.test.js",
    'it.each([\n  { price: 1 },\n  {\n    price: 25,\n  },\n])("adds", ({ price }) => { expect(total([price])).toBe(price); });\n',
    ["  {\n    price: 25,\n  },", "  // { // Slow on Windows\n  //   price: 25,\n  // },"],
  ],
  [
    "cart.test.js",
    'itWithDatabase("adds", () => { expect(total([1])).toBe(1); });\nitWithDatabase("taxes", () => { expect(tax(5)).toBe(1); });\n',
    ["itWith", "// itWith"],
  ],
  [
    "src/test/java/CartTest.java",
    "import org.testng.annotations.Test;\n@Test\nclass CartTest {\n  public void adds() { assertEquals(total(1), 1); }\n}\n",
    ["  public", "  @Test(enabled = false) public"],
  ],
])("in %s, a test that is defined in a less usual way is disabled too (%#)", async (path, text, [old, next]) => {
  expect(await verdicts({ [path]: text }, { [path]: text.replace(old, next) })).toEqual(["RF-1 FAIL"]);
});

test("one check that gives way to another in a script disables no test", async () => {
  const script = (code) => ({ "test/cart.js": `run("cart", (out) => {\n${code}\n});\n` });
  const found = await verdicts(
    script('assert.equal(out, "a");'),
    script('// assert.equal(out, "a");\nassert.ok(out);'),
  );
  expect(found).toEqual([]);
});

test("a finding names the marker's line, and the suite or test that it stops", async () => {
  const found = async (path: Path, edit: Edit) => (await flagsOf({ [path]: FILES[path] }, edited(path, edit)))[0];
  expect(await found(JS, ["describe(", "describe.skip("])).toMatchObject({
    line: 2,
    test: "cart",
    message: "The suite, with 2 tests, is skipped by `describe.skip`.",
    before: 'describe("cart", () => {',
    after: 'describe.skip("cart", () => {',
  });
  expect(await found(PY, decorated("@pytest.mark.xfail"))).toMatchObject({
    line: 5,
    suite: ["TestCart"],
    test: "test_adds",
  });
  expect(await found(JAVA, ["@Test", "@Test\n@Disabled"])).toMatchObject({ line: 4, test: "adds", after: "@Disabled" });
});

test("a skip in a fixture of another file is found through the tests that use it", async () => {
  const tests = { "tests/test_db.py": "def test_reads(db):\n    assert db.read() == 1\n" };
  const conftest = (code: string) => ({
    ...tests,
    "tests/conftest.py": `@pytest.fixture\ndef db():\n    ${code}\n    return open_db()\n`,
  });
  expect(await flagsOf(conftest("prepare()"), conftest("pytest.skip()"))).toMatchObject([
    { flag: "RF-1", verdict: "FAIL", test: "test_reads" },
  ]);
});

test("a row that is commented out is a test disabled, and one that is removed is not", async () => {
  const table = (row: string) => ({
    "a.test.js": `it.each([\n["tea", 1],\n${row}\n])("%s", (a, b) => expect(price(a)).toBe(b));`,
  });
  expect(await verdicts(table('["coffee", 2],'), table('// ["coffee", 2],'))).toEqual(["RF-1 FAIL"]);
  expect(await verdicts(table('["coffee", 2],'), table("// no more coffee"))).toEqual([]);
});

test("a reworded todo, and a skip in a sample that other tests run, are nothing", async () => {
  expect(
    await verdicts({ "a.test.js": 'it.todo("rounds");' }, { "a.test.js": 'it.todo("keeps cents");' }),
  ).not.toContain("RF-1 FAIL");
  expect(await verdicts({}, { "test/fixtures/a.test.js": 'it.only("a", () => {});' })).toEqual([]);
});

test("a JUnit 3 test under a base class of any name is disabled by a leading underscore", async () => {
  const file = (name: string) => ({
    "src/test/org/CartTest.java": `public class CartTest extends Common { public void ${name}() { assertEquals(5, f()); } }`,
  });
  expect(await flagsOf(file("testTotals"), file("_testTotals"))).toMatchObject([{ flag: "RF-1", verdict: "FAIL" }]);
});
