import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { linesOf, reportOf } from "@/testing/read-report";
import { nameKey } from "../report";

const suite = (cases, attributes = 'name="s"') => `<testsuite ${attributes}>${cases}</testsuite>`;
const entry = (inside = "", more = 'time="1"') => `<testcase classname="C" name="t" ${more}>${inside}</testcase>`;
const [PASS, FAIL, SKIP] = [entry(), entry('<failure message="no"/>'), entry("<skipped/>")];

test("counts entries, whatever the header says and however suites nest", async () => {
  const report = await reportOf(`<testsuites tests="99">
    <testsuite name="outer" timestamp="2024-05-01T10:00:00"><testsuite name="inner" timestamp="0001-01-01T00:00:00Z">
      <testcase name="passes"><system-out><![CDATA[<failure/>]]></system-out></testcase>
      <testcase name="errs"><skipped/><error type="Boom"/></testcase>
      <testcase name="off" status="notrun"/>
      <testcase name="flakes"><flakyFailure><stackTrace>at first</stackTrace></flakyFailure></testcase>
      <testcase name="fails"><failure>last</failure><rerunFailure>again</rerunFailure></testcase>
    </testsuite><error message="setup broke"/></testsuite></testsuites>`);
  expect(report.counts).toEqual({ total: 5, passed: 2, failed: 2, skipped: 1, flaky: 1, suite_errors: 1 });
  expect(report.results.map(({ message }) => message)).toEqual([null, "Boom", null, "at first", "last"]);
  expect(report).toMatchObject({
    suiteErrors: ["outer: setup broke"],
    startedAt: "2024-05-01T10:00:00.000Z",
    notes: ["Its header says 99 tests. The entries were counted instead."],
  });
});

test("a failed status or rerun with no failure is no pass", async () => {
  expect(await linesOf(suite(entry("", 'status="failed"')))).toEqual(["| C | t: failed"]);
  expect(await linesOf(suite(entry("<rerunFailure/>")))).toEqual(["| C | t: failed"]);
});

test.each([
  ["1,024.12", 1_024_120],
  ["1.024,12", 1_024_120],
  ["1 024,5", 1_024_500],
  ["0,160", 160],
  ["75.350s", 75_350],
  ["12 ms", 12],
  ["1.5E-3", 1.5],
  ["00:01:02.5", 62_500],
  ["N/A", null],
  ["-1", null],
  ["", null],
])("time=%j is %j ms", async (time, ms) => {
  expect((await reportOf(suite(entry("", `time="${time}"`)))).results[0].durationMs).toBe(ms);
});

test.each([
  ['message="assert 1 == 2">def test():', "assert 1 == 2\ndef test():"],
  ['message="no">Error: no\r\n at x', "Error: no\n at x"],
  ['message="Failed">=== RUN   TestA\n  a_test.go:3: bad\n--- FAIL: TestA (0s)', "a_test.go:3: bad"],
  [">&#27;[31mred\u001b[0m&#0;\u0007 &nbsp; a & b", "red &nbsp; a & b"],
  [`>${"x".repeat(9000)}`, `${"x".repeat(3999)}…`],
])("a message starts with what tells most (%#)", async (failure, message) => {
  expect((await reportOf(suite(entry(`<failure ${failure}</failure>`)))).results[0].message).toBe(message);
});

describe("a repeated name", () => {
  const outcomes = async (xml) => (await linesOf(xml)).map((line) => line.replace("| C | t", "").replace(/^:? /, ""));
  const both = (first, second) => `<testsuites>${suite(FAIL, first)}${suite(PASS, second)}</testsuites>`;

  test.each([
    ["failures and then a pass", suite(FAIL + FAIL + PASS), ["flaky"]],
    ["an empty entry before a failure", suite(PASS + FAIL), ["failed"]],
    ["an empty entry before a pass", suite(entry("", "") + PASS), ["passed"]],
    ["a skip before a failure", suite(SKIP + FAIL), ["failed"]],
    ["rows of data", suite(PASS + FAIL + PASS), ["passed", "[#2]: failed", "[#3]: passed"]],
    ["two lines", suite(entry("<failure/>", 'line="1"') + entry("", 'line="9"')), ["failed", "[#2]: passed"]],
    ["two browsers", both('hostname="firefox"', 'hostname="webkit"'), ["[firefox]: failed", "[webkit]: passed"]],
    ["two suites", both('name="mysql"', 'name="sqlite"'), ["[mysql]: failed", "[sqlite]: passed"]],
    ["two machines", both('hostname="fv-az961"', 'hostname="fv-az204"'), ["failed", "[#2]: passed"]],
    ["a runner with no such retries", suite(FAIL + PASS, 'name="Mocha Tests"'), ["failed", "[#2]: passed"]],
  ])("for %s", async (_, xml, expected) => expect(await outcomes(xml)).toEqual(expected));

  test("is a failed attempt where pytest leaves it empty", async () => {
    const report = await reportOf(suite(PASS + PASS, 'name="pytest"'));
    expect(report).toMatchObject({ counts: { passed: 2, flaky: 0 }, results: [{ outcome: "flaky" }] });
    expect(report.notes).toEqual(["Joined 1 retry to the first attempt."]);
  });

  test("never leaves two results with one name, nor hides a failure", async () => {
    const name = fc.constantFrom("t", "t[#2]", "t[a]", "t with data set #2", "t()", "u");
    const cases = fc.array(fc.tuple(name, fc.constantFrom("", "<failure/>", "<skipped/>")), { maxLength: 8 });
    const suites = fc.array(fc.tuple(fc.constantFrom("a", "b", "pytest"), cases), { maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(suites, async (all) => {
        const written = ([title, inside]) => `<testcase classname="C" name="${title}" time="1">${inside}</testcase>`;
        const xml = all.map(([label, entries]) => suite(entries.map(written).join(""), `name="${label}"`)).join("");
        const { results, counts } = await reportOf(`<testsuites>${xml}</testsuites>`);
        expect(new Set(results.map(nameKey)).size).toBe(results.length);
        if (counts.failed > 0) expect(results.some(({ outcome }) => /failed|flaky/.test(outcome))).toBe(true);
      }),
    );
  });
});

// biome-ignore format: one runner to a line
test.each([
  ['name="vitest tests"', 'name="src/a.test.ts" hostname="mac"', 'classname="src/a.test.ts" name="cart &gt; adds"', "src/a.test.ts | cart | adds"],
  ['id=""', 'name="a.spec.ts" hostname="phone"', 'classname="a.spec.ts" name="cart › adds"', "a.spec.ts | cart | adds [phone]"],
  ['id=""', 'name="a.spec.ts"', 'classname="[webkit] › a.spec.ts:3:1 › cart › adds" name="cart adds"', "a.spec.ts | cart | adds [webkit]"],
  ['name="jest tests"', 'name="cart"', 'classname="cart adds one" name="cart adds one"', "| cart | adds one"],
  ['name="jest tests"', 'name="undefined"', 'classname=" adds" name=" adds" file=".\\src\\a.js"', "src/a.js | adds"],
  ['name="Mocha Tests"', 'name="cart" file="/home/runner/work/r/r/a.js"', 'classname="adds" name="cart adds"', "a.js | cart | adds"],
  ["", 'name="cart" hostname="mac"', 'classname="test" name="adds"', "| cart | adds"],
  ["", 'name="pytest"', 'classname="tests.test_cart.TestCart" name="test_adds[a.b-c[0]]"', "tests/test_cart.py | TestCart | test_adds [a.b-c[0]]"],
  ["", 'name="pytest"', 'classname="test_a" name="test_b[&lt;X at 0x7f3a9c01d2e0&gt;]"', "test_a.py | test_b [<X at 0x…>]"],
  ["", 'name="example.com/shop"', 'classname="shop" name="TestCart/adds_one"', "| example.com/shop | TestCart | adds_one"],
  ["", 'name="s"', 'classname="com.shop.CartTest$Empty" name="adds(int, String)[1]"', "| com.shop.CartTest | Empty | adds [1]"],
  ["", 'name="s"', 'classname="CartTest" name="adds[com.shop.Item@1b6d3586]"', "| CartTest | adds [com.shop.Item@…]"],
  ["", 'name="s"', 'classname="Shop.Cart" name="Shop.Cart.Adds(count: 1)"', "| Shop.Cart | Adds [count: 1]"],
  ["", 'name="s" file="CartTest.php"', 'class="CartTest" name="testAdds with data set #0"', "CartTest.php | CartTest | testAdds [#0]"],
  ["", 'name="rspec"', 'classname="spec.cart_spec" name="Cart adds" file="./spec/cart_spec.rb"', "spec/cart_spec.rb | Cart adds"],
  ["", 'name="e2e (shard 2/4)"', 'name="mounts a volume [Slow] (with seed=-12)"', "| e2e | mounts a volume [Slow]"],
])("a name is split as its runner joined it (%#)", async (root, attributes, testcase, expected) => {
  const xml = `<testsuites ${root}>${suite(`<testcase ${testcase}/>`, attributes)}</testsuites>`;
  expect(await linesOf(xml)).toEqual([`${expected}: passed`]);
});

test("long names that start alike stay apart", async () => {
  const { results, notes } = await reportOf(suite([1, 2].map((n) => `<testcase name="${"x".repeat(5000)}${n}"/>`)));
  expect(results.map(({ title }) => title.length)).toEqual([1000, 1000]);
  expect(notes).toEqual([]);
});
