import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packageRoot } from "@/lib/adapters/package-root";

const inspect = (input, ...args) =>
  spawnSync(process.execPath, [join(packageRoot(), "dist", "cli.js"), "results", "inspect", ...args], {
    input,
    encoding: "utf8",
  });

const JUNIT = `<testsuite name="Cart"><testcase name="adds"/>
  <testcase name="pays"><failure message="declined">at pay.js</failure></testcase></testsuite>`;

it("prints a report's counts, and succeeds though a test failed", () => {
  const { status, stdout } = inspect(JUNIT, "-", "--json");
  expect(status).toBe(0);
  const counts = { total: 2, passed: 1, failed: 1, skipped: 0, flaky: 0, suite_errors: 0 };
  expect(JSON.parse(stdout)).toMatchObject({ format: "junit", ...counts, green: false });
  expect(inspect(JUNIT, "-").stdout).toBe(
    "junit: 2 entries: 1 passed, 1 failed, 0 skipped\n  failed: Cart › pays: declined\n",
  );
});

it("refuses with one line that names the file and the cause", () => {
  expect(inspect("", "absent.xml", "--json")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: "winnow: absent.xml: There is no such file.\n",
  });
  expect(inspect(JUNIT.slice(0, -5), "-")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^winnow: -: It is cut short.*\n$/),
  });
});
