import { expect, test } from "vitest";
import { linesOf, reportOf } from "@/testing/read-report";

const event = (Action, Test, Output, more) => `${JSON.stringify({ Action, Package: "shop", Test, Output, ...more })}\n`;
const ran = (name, action, output = "") => event("run", name) + event("output", name, output) + event(action, name);

test("counts parents and subtests, joins reruns, and skips other output", async () => {
  const stream = [
    "go: downloading x\n",
    event("run", "TestCart"),
    ran("TestCart/adds", "fail", `    cart_test.go:9: ${'"'.repeat(100_000)}\n`),
    event("fail", "TestCart") + ran("TestPay", "fail") + ran("TestOld", "skip") + event("fail"),
    ran("TestPay", "pass") + event("run", "BenchmarkPay") + event("pass").trim(),
  ].join("");
  expect(await linesOf(stream)).toEqual([
    "| shop | TestCart | adds: failed",
    "| shop | TestCart: failed",
    "| shop | TestPay: flaky",
    "| shop | TestOld: skipped",
  ]);
  const report = await reportOf(stream);
  expect(report.counts).toEqual({ total: 5, passed: 1, failed: 3, skipped: 1, flaky: 0, suite_errors: 0 });
  expect(report.results[0].message).toMatch(/^cart_test\.go:9: "+…$/);
  expect(report.notes).toContain("Skipped 1 line of other output.");
  expect(report.suiteErrors).toEqual([]);
});

const build = (Action, Output) => `${JSON.stringify({ ImportPath: "lib [shop.test]", Action, Output })}\n`;
const unbuilt = build("build-output", "a.go:1: undefined: x\n") + build("build-fail");
const hung = event("run", "TestSlow") + event("output", "TestSlow", "panic: test timed out after 1s\n");

test.each([
  ["a failed build", unbuilt, 1, "lib: a.go:1: undefined: x"],
  [
    "a dependency",
    unbuilt + event("fail", "", "", { FailedBuild: "lib [shop.test]" }),
    1,
    "shop: a.go:1: undefined: x",
  ],
  ["an older Go's failed build", `FAIL\tlib [build failed]\n${event("pass")}`, 1, "lib: It could not be built."],
  ["a late panic", ran("TestA", "pass") + event("output", "", "panic: x\n") + event("fail"), 1, "shop: panic: x"],
  ["a timeout", hung + event("fail"), 1, "shop: 1 test did not finish: TestSlow\npanic: test timed out after 1s"],
  ["a killed test", event("run", "TestA"), 0, "shop: 1 test did not finish: TestA"],
  ["a killed package", ran("TestA", "pass"), 0, "shop: The report ends before this package does."],
])("%s breaks the run", async (_, stream, counted, error) => {
  expect(await reportOf(stream)).toMatchObject({ counts: { failed: 0, suite_errors: counted }, suiteErrors: [error] });
});

test("a stream that is cut inside a line is refused", async () => {
  await expect(reportOf(ran("TestA", "pass") + event("pass").slice(0, -9))).rejects.toThrow(/middle of a line/);
});
