import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { createWorkingCopy } from "./git";

const filesFor = (ratesUrl) => ({
  "package.json": JSON.stringify({ type: "module", devDependencies: { vitest: "*" } }),
  "web/cart.test.js": `import { describe, expect, it } from "vitest";

const cart = [];

describe("cart", () => {
  it("starts empty", () => expect(cart).toEqual([]));
  it("takes an item", () => expect(cart.push("tea")).toBeGreaterThan(0));
});
`,
  "api/test_rates.py": `from urllib.request import ProxyHandler, build_opener


def test_rounds_to_cents():
    assert round(1.005001, 2) == 1.01


def test_fetches_the_rate():
    with build_opener(ProxyHandler({})).open("${ratesUrl}") as reply:
        assert float(reply.read()) > 0
`,
  CODEOWNERS: "* @shop/everyone\n/api/ pat@example.com\n",
});

/**
 * Two tests that are flaky for real reasons, each under the caller's control. The cart's depends on the order, and so on
 * the seed. The rate's depends on a service.
 */
export function createFlakyProject(folder, ratesUrl) {
  createWorkingCopy(folder, filesFor(ratesUrl));
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  let count = 0;
  async function run(command, argsFor) {
    const report = join(folder, `../report-${++count}`);
    const { exitCode } = await execa(command, argsFor(report), { cwd: folder, reject: false, env: { TZ: "UTC" } });
    return { report, passed: exitCode === 0 };
  }
  const shuffled = ["--sequence.shuffle.tests", "--no-cache", "--reporter=json"];
  return {
    vitest: (seed) =>
      run("node_modules/.bin/vitest", (report) => [
        "run",
        ...shuffled,
        `--sequence.seed=${seed}`,
        `--outputFile=${report}`,
      ]),
    pytest: () => run("python3", (report) => ["-m", "pytest", "api", `--junitxml=${report}`]),
  };
}
