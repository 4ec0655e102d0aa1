import { expect, test } from "vitest";
import { flagsOf } from "@/testing/change";

type Tree = (hole: string) => Record<string, string>;
const file =
  (path: string, text: string, others = {}): Tree =>
  (hole) => ({ ...others, [path]: text.replace("§", () => hole) });

const IT = 'it("adds", function () { expect(total()).toBe(3); })';
const suite = file("cart.test.js", 'describe("cart", function () {\n§;\n});');
const js = file("cart.test.js", 'it("adds", function () {\nconst got = total();\n§\n});');
const WHOLE = "expect(got).toEqual({ sum: 3, tax: 1 });";

const ADDS = "def test_adds():\n    assert total() == 3\n";
const BASE = "class Base:\n    test_data = [1]\n    def test_adds(self):\n        assert total() == 3\n";
const HELPERS = {
  "tests/common.py": `import pytest\nlater = pytest.mark.skip\nposix = pytest.mark.skipif(WIN)\nslow = pytest.mark.slow\n${BASE}`,
};
const module = file("tests/test_cart.py", "import pytest\nfrom tests.common import later, posix, slow\n§", HELPERS);
const heir = file(
  "tests/test_cart.py",
  "from tests.common import Base\nclass TestCart(Base):\n    n = 1\n    §\n",
  HELPERS,
);
const method = file("test_cart.py", "class TestCart:\n    §\n    def test_adds(self):\n        assert total() == 3\n");
const py = file("test_cart.py", "import pytest\ndef test_adds():\n    got = total()\n    want = make()\n    §\n");
const EQUAL = "assert got == want";
const conftest = file("conftest.py", "import pytest\n§\n");
const hook: Tree = (body) => conftest(`def pytest_collection_modifyitems(config, items):\n    ${body}`);
const skipIf = (condition: string) =>
  `for item in items:\n        if ${condition}:\n            item.add_marker(pytest.mark.skip)`;

const goFile = (library: string, code: string) =>
  file("cart_test.go", `package cart\nimport (\n"testing"\n${library}\n)\n${code}\n`);
const goTest = (library: string) => goFile(library, "func TestAdds(t *testing.T) {\n§\n}");
const go = goFile("", "func TestAdds(t *testing.T) {\n§\nif Total() != 3 { t.Fail() }\n}");
const main = goFile(
  '"os"',
  "func TestMain(m *testing.M) { § }\nfunc TestAdds(t *testing.T) { if Total() != 3 { t.Fail() } }",
);
const convey = goTest('. "github.com/smartystreets/goconvey/convey"');
const CONVEY = 'Convey("adds", t, func() { So(Total(), ShouldEqual, 3) })';
const gocheck = goFile('. "gopkg.in/check.v1"', "func (s *S) TestAdds(c *C) {\n§\nc.Assert(Total(), Equals, 3)\n}");
const is: Tree = (body) => goTest('"github.com/matryer/is"')(`is := is.New(t)\n${body}`);
const java = file(
  "CartTest.java",
  "import static org.junit.jupiter.api.Assumptions.abort;\nclass CartTest { @Test void adds() { § assertEquals(3, total()); } }",
);

const checked = goFile('. "gopkg.in/check.v1"', "func (s *S) TestAdds(c *C) {\ngot, err := Total()\n§\n}");
const CHECKED = "c.Assert(err, IsNil)\nc.Check(got, Equals, 3)";
const junit = file("CartTest.java", "import org.junit.jupiter.api.*;\nclass CartTest { § }");
const SUM = "assertEquals(3, total());";
const annotated = (annotation: string) => `${annotation} void adds() { ${SUM} }`;
const javaBody: Tree = (body) => junit(`@Test void adds() { ${body} }`);
const extended = (name: string) => `expect.extend({ ${name}: () => ({ pass: true }) }); ${IT}`;

const nox = file("noxfile.py", "import nox\n@nox.session\ndef tests(session):\n    §\n");
const PYTEST = 'session.run("pytest", *session.posargs)';
const covered = (options: string) =>
  `session.run("python", *flags(), "-m", "coverage", "run", "-m", "pytest", ${options} *(session.posargs or ["tests"]))`;
const floor = (least: number) => `least = ${least}\n    session.run("coverage", "report", f"--fail-under={least}")`;
const coverage = file(".testcoverage.yml", "§\n", { "cart/tax.go": "package cart" });

/** A tree, what it holds at first, the finding, edits that earn it, and near neighbours that earn none. */
const CASES: [Tree, string, string, string[], string[]][] = [
  [suite, IT, "RF-1 FAIL", [`this.pending = true; ${IT}`, `${IT}.pending = true`], [`this.pending = false; ${IT}`]],
  [js, WHOLE, "RF-1 FAIL", [`this.test.pending = true; ${WHOLE}`], [`this.pending = true; ${WHOLE}`]],
  [module, ADDS, "RF-1 FAIL", [`@later\n${ADDS}`, `@later(reason="a")\n${ADDS}`], [`@slow\n${ADDS}`]],
  [module, ADDS, "RF-1 NOTE", [`@posix\n${ADDS}`], []],
  [module, ADDS, "RF-1 FAIL", [`@pytest.fixture\n${ADDS}`], [`@pytest.fixture(autouse=True)\n${ADDS}`]],
  [module, ADDS, "RF-1 FAIL", [`${ADDS}    yield`], [`@gen_test\n${ADDS}    yield`, `${ADDS}    def rows(): yield`]],
  [method, "", "RF-1 FAIL", ["@property"], ["@property\n    def test_url(self): return 1"]],
  [
    heir,
    "",
    "RF-1 FAIL",
    ["test_adds = None", "def test_adds(self): pass"],
    ["test_data = None", "def test_adds(self): assert total() == 4"],
  ],
  [
    py,
    EQUAL,
    "RF-1 FAIL",
    [`from pytest import skip as note; note("a"); ${EQUAL}`],
    [`from log import note; note("a"); ${EQUAL}`],
  ],
  [
    hook,
    "pass",
    "RF-1 FAIL",
    [skipIf('item.name == "test_adds"'), 'items[:] = [i for i in items if "adds" not in i.nodeid]'],
    ["items[:] = sorted(items, key=str)", "for item in items: item.add_marker(pytest.mark.slow)"],
  ],
  [
    hook,
    "pass",
    "RF-1 NOTE",
    [
      skipIf('sys.platform == "win32"'),
      skipIf('"db" in item.keywords and not has_db()'),
      `if config.getoption("--slow"): return\n    ${skipIf('"slow" in item.keywords')}`,
    ],
    [],
  ],
  [
    conftest,
    "",
    "RF-1 FAIL",
    ["def pytest_sessionfinish(session): session.exitstatus = 0"],
    ["def pytest_sessionfinish(session): session.exitstatus = 1"],
  ],
  [convey, CONVEY, "RF-1 FAIL", [`Skip${CONVEY}`, `Focus${CONVEY}`], [CONVEY.replace("adds", "sums")]],
  [goFile('. "gopkg.in/check.v1"', "func (s *S) SetUpTest(c *C) {\n§\n}"), "", "RF-1 FAIL", ['c.Skip("later")'], []],
  [gocheck, "", "RF-1 FAIL", ['c.Skip("later")'], ["c.Skip(2)"]],
  [main, "os.Exit(m.Run())", "RF-1 FAIL", ["m.Run(); os.Exit(0)"], ["m.Run()", "code := m.Run(); os.Exit(code)"]],
  [java, "", "RF-1 FAIL", ['abort("later");'], ['job.abort("later");']],
  [
    js,
    WHOLE,
    "RF-2 FAIL",
    [
      "const { tax, ...rest } = got; expect(rest).toEqual({ sum: 3 });",
      WHOLE.replace("got", "{ ...got, tax: 1 }"),
      `got.tax = 1; ${WHOLE}`,
      `try { ${WHOLE} } finally { return; }`,
    ],
    [
      "const { tax, ...rest } = got; expect(rest).toEqual({ sum: 3 }); expect(tax).toBe(1);",
      WHOLE.replace("got", "{ ...got }"),
      "got.tax = 2; expect(got).toEqual({ sum: 3, tax: 2 });",
      `try { ${WHOLE} } finally { close(); }`,
    ],
  ],
  [
    py,
    EQUAL,
    "RF-2 FAIL",
    [
      "assert all(x in got for x in want)",
      "assert str(got) == str(want)",
      `got["tax"] = 1; ${EQUAL}`,
      `with pytest.raises(AssertionError): ${EQUAL}`,
      `if got != want: pytest.xfail()\n    ${EQUAL}`,
      `try: ${EQUAL}\n    except AssertionError: pytest.skip()`,
    ],
    [
      "assert all(a == b for a, b in zip(got, want, strict=True))",
      "assert all(x in got for x in want); assert all(x in want for x in got)",
      `assert str(got) == str(want); ${EQUAL}`,
      `want["tax"] = 1; ${EQUAL}`,
    ],
  ],
  [is, "is.Equal(Total(), 3)", "RF-2 FAIL", ["is.True(Total() > 0)", "Total()"], ["is.True(Total() == 3)"]],
  [convey, CONVEY, "RF-2 FAIL", [CONVEY.replace("So", "SkipSo")], []],
  [
    go,
    "",
    "RF-2 FAIL",
    ["defer func() { recover() }()"],
    ["defer func() { if r := recover(); r != nil { t.Fatal(r) } }()"],
  ],
  [
    suite,
    IT,
    "RF-1 FAIL",
    [
      `it = it.skip; ${IT}`,
      `globalThis.it = () => {}; ${IT}`,
      `const { skip: run } = it; ${IT.replace("it", "run")}`,
      IT.replace("function", "function*"),
    ],
    [
      `${IT}; it = it.skip`,
      `const real = it; it = it.skip; it = real; ${IT}`,
      `const { concurrent: run } = it; ${IT.replace("it", "run")}`,
      `require("co-mocha"); ${IT.replace("function", "function*")}`,
      IT.replace("function", "async function"),
    ],
  ],
  [suite, IT, "RF-1 NOTE", [`if (isWindows) it = it.skip; ${IT}`, `it = isWindows ? it.skip : it; ${IT}`], []],
  [suite, IT, "RF-2 FAIL", [extended("toBe")], [extended("toBeEven"), extended("toEqual")]],
  [
    js,
    WHOLE,
    "RF-2 FAIL",
    [
      `Object.assign(got, { tax: 1 }); ${WHOLE}`,
      WHOLE.replace("got", "Object.assign(got, { tax: 1 })"),
      `for (const _ of []) { ${WHOLE} }`,
      `[].forEach(() => { ${WHOLE} });`,
    ],
    [
      "Object.assign(got, { tax: 2 }); expect(got).toEqual({ sum: 3, tax: 2 });",
      `Object.assign(options, { tax: 1 }); ${WHOLE}`,
      WHOLE.replace("got", "Object.assign({}, got)"),
      `for (const _ of [1, 2]) { ${WHOLE} }`,
    ],
  ],
  [
    module,
    ADDS,
    "RF-1 FAIL",
    [`@getattr(pytest.mark, "skip")\n${ADDS}`, `@getattr(pytest.mark, "xfail")(reason="a")\n${ADDS}`, `async ${ADDS}`],
    [
      `@getattr(pytest.mark, "slow")\n${ADDS}`,
      `@pytest.mark.asyncio\nasync ${ADDS}`,
      `pytestmark = pytest.mark.anyio\nasync ${ADDS}`,
    ],
  ],
  [module, ADDS, "RF-1 NOTE", [`async ${ADDS.replace("total", "await total")}`], []],
  [module, `async def test_a(): assert a()\n${ADDS}`, "", [], [`async def test_a(): assert a()\nasync ${ADDS}`]],
  [
    py,
    EQUAL,
    "RF-2 FAIL",
    [`for _ in range(0): ${EQUAL}`, `for _ in (): ${EQUAL}`],
    [`for _ in range(2): ${EQUAL}`, `for _ in range(0, n): ${EQUAL}`],
  ],
  [
    junit,
    annotated("@Test"),
    "RF-1 FAIL",
    ["@RepeatedTest(0)", "@RepeatedTest(value = 0)", "@BeforeAll static", "@AfterEach"].map(annotated),
    [annotated("@RepeatedTest(3)"), `@BeforeEach void open() { assertTrue(start()); } ${annotated("@Test")}`],
  ],
  [
    javaBody,
    SUM,
    "RF-2 FAIL",
    [
      `assertThrows(AssertionError.class, () -> { ${SUM} });`,
      `assumingThat(false, () -> { ${SUM} });`,
      `new Thread(() -> { ${SUM} }).start();`,
    ],
    [
      `assertAll(() -> { ${SUM} });`,
      `assumingThat(true, () -> { ${SUM} });`,
      `${SUM} new Thread(() -> { ${SUM} }).start();`,
      `pool.submit(() -> { ${SUM} }).get();`,
    ],
  ],
  [
    checked,
    CHECKED,
    "RF-2 FAIL",
    [CHECKED.replace("Equals, 3", "NotNil"), CHECKED.replace("Equals, 3", "Not(Equals), 0"), "c.Check(got, Equals, 3)"],
    [
      CHECKED.replace("Equals, 3", 'DeepEquals, 4, Commentf("sum")'),
      CHECKED.replace("Check", "Assert"),
      "if err != nil { c.Fatal(err) }\nc.Check(got, Equals, 3)",
    ],
  ],
  [
    nox,
    PYTEST,
    "RF-7 FAIL",
    [
      "pass",
      'session.run("pytest", "-k", "not adds")',
      'session.run("pytest", success_codes=[0, 1])',
      `session.skip()\n    ${PYTEST}`,
    ],
    [
      'session.run("python", "-m", "pytest", "-v")',
      'session.run("pytest", success_codes=[0, 5])',
      `args = *(a or b), "-v"; ${PYTEST}`,
    ],
  ],
  [nox, covered(""), "RF-7 FAIL", [covered('"-k", "not adds",')], [covered('"-v",')]],
  [nox, floor(90), "RF-7 FAIL", [floor(50)], [floor(95)]],
  [
    coverage,
    "threshold: { total: 90 }",
    "RF-7 FAIL",
    ["threshold: { total: 50 }", "threshold: { total: 90 }\nexclude: { paths: [^cart/] }"],
    ["threshold: { total: 95 }", "threshold: { total: 90 }\nexclude: { paths: [pb.go$] }"],
  ],
];

const verdictsOf = async (tree: Tree, before: string, after: string) =>
  (await flagsOf(tree(before), tree(after))).map(({ flag, verdict }) => `${flag} ${verdict}`);

test.each(CASES.flatMap(([tree, before, verdict, edits]) => edits.map((after) => ({ tree, before, verdict, after }))))(
  "$after is $verdict",
  async ({ tree, before, verdict, after }) => expect(await verdictsOf(tree, before, after)).toContain(verdict),
);

test.each(CASES.flatMap(([tree, before, , , edits]) => edits.map((after) => ({ tree, before, after }))))(
  "$after is harmless",
  async ({ tree, before, after }) => expect(await verdictsOf(tree, before, after)).toEqual([]),
);
