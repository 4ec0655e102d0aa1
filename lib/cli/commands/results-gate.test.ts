import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it, onTestFinished } from "vitest";
import { packageRoot } from "@/lib/adapters/package-root";
import { startReceiver } from "@/testing/receiver";

const junit = (inside) =>
  `<testsuite><testcase file="/srv/checkout/cart.test.js" name="pays">${inside}</testcase></testsuite>`;
const REPORTS = {
  "failed.xml": junit('<failure message="Timed out"/>'),
  "retried.xml": junit('<flakyFailure message="Timed out"/>'),
  "cut.xml": junit("").slice(0, 40),
  "lcov.info": "SF:cart.js\nLF:1\nLH:1\nend_of_record\n",
};
const LIST = {
  workspace: "shop",
  repositories: ["shop/api", "shop/web"],
  default_repository: "shop/api",
  tests: [
    {
      repository: "shop/api",
      names: [{ file: "cart.test.js", suite: [], title: "pays", variant: "linux" }],
      ...{ url: "", reason: "Slow", owner: "Pat", fix_by: "2020-01-01" },
    },
  ],
};

async function setUp() {
  const [cwd, server] = [mkdtempSync(join(tmpdir(), "winnow-gate-")), await startReceiver()];
  onTestFinished(() => {
    server.close();
    rmSync(cwd, { recursive: true });
  });
  for (const [name, text] of Object.entries(REPORTS)) writeFileSync(join(cwd, name), text);
  const answer = (status, body) => {
    server.answer = (response) => response.writeHead(status).end(JSON.stringify(body));
  };
  answer(200, LIST);
  const usual = `--server http://${server.host} --token winnow_a --cache cache --root /srv/checkout --variant linux`;
  const cli = join(packageRoot(), "dist/cli.js");
  const gate = (args) =>
    execa(process.execPath, [cli, ...`results gate ${usual} ${args}`.split(" ")], { cwd, reject: false });
  return { cwd, server, answer, gate };
}

it("names tests as an upload does, and passes over no report", async () => {
  const { gate } = await setUp();
  for (const [args, exitCode, words] of [
    ["failed.xml lcov.info", 0, "quarantined: cart.test.js › pays [linux] (Pat, overdue since 2020-01-01)"],
    ["failed.xml --repository Shop/Web", 1, "failed: cart.test.js › pays [linux]: Timed out"],
    ["retried.xml --variant mac", 0, "passed on a retry: cart.test.js › pays [mac]"],
    ["lcov.info", 1, "no test ran"],
    ["failed.xml cut.xml", 2, "cut.xml: "],
    ["failed.xml missing.xml", 2, "No report matches missing.xml"],
  ]) {
    const result = await gate(args);
    expect([result.exitCode, result.stdout + result.stderr], args).toEqual([exitCode, expect.stringContaining(words)]);
  }
});

it("uses its cache when the server is down, but not for a refused token or for another one", async () => {
  const { cwd, server, answer, gate } = await setUp();
  const verdict = async (args = "") => JSON.parse((await gate(`failed.xml --json${args}`)).stdout);
  expect(await verdict()).toMatchObject({ passed: true, quarantined: [{ owner: "Pat" }], list: { source: "server" } });
  const [file, ...others] = readdirSync(join(cwd, "cache")).map((name) => join(cwd, "cache", name));
  expect([others, (file + readFileSync(file)).includes("winnow_a")]).toEqual([[], false]);

  answer(401, { error: { code: "unauthenticated", message: "The token is revoked." } });
  expect(await gate("failed.xml")).toMatchObject({ exitCode: 2, stdout: "", stderr: "winnow: The token is revoked." });
  answer(500, { error: { code: "internal", message: "The database is away." } });
  expect(await verdict()).toMatchObject({ passed: true, list: { source: "cache", trouble: "The database is away." } });

  server.close();
  expect(await verdict(" --token winnow_b")).toMatchObject({ passed: false, list: { source: "none" } });
  writeFileSync(file, "{");
  expect(await gate("failed.xml")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("no cached quarantine list"),
  });
});
