import { expect, test } from "vitest";
import { causeOfFailure } from "./failure";
import { resolveImport, specifiersIn } from "./imports";
import { strykerOptions, strykerVariables } from "./options";

const PATHS = new Set(["index.js", "lib/fee.js", "app/src/index.ts", "app/src/cart.ts", "app/src/tax/index.tsx"]);
const MANIFESTS = new Map([
  ["", { name: "root" }],
  ["app", { name: "@shop/app", main: "dist/index.js" }],
]);

test.each([
  ["test/a.js", "..", "index.js"],
  ["test/a.js", "../lib/fee", "lib/fee.js"],
  ["test/a.js", "root/lib/fee.js", "lib/fee.js"],
  ["app/test/a.ts", "../src/cart.js", "app/src/cart.ts"],
  ["app/test/a.ts", "@/tax", "app/src/tax/index.tsx"],
  ["app/test/a.ts", "@shop/app", "app/src/index.ts"],
  ["app/test/a.ts", "cart", undefined],
])("from %s, %s is %s", (from, specifier, path) => {
  expect(resolveImport(from, specifier, PATHS, MANIFESTS)).toBe(path);
});

test("finds each way to import", () => {
  const text = `import a from "a"; import "b"; export * from 'c'; const d = require("d"); await import("e");`;
  expect(specifiersIn(text)).toEqual(["a", "b", "c", "d", "e"]);
});

test("a runner gets what the project's script gives it", () => {
  const optionsOf = (runner, command) =>
    strykerOptions({ runner, command, folder: "app", tests: ["app/test/a.js"], mutated: [], others: [] }, "/out");
  expect(
    optionsOf("mocha", "eslint -c lint.json . && mocha --require test/env -r 'esm' --file up.js test/"),
  ).toMatchObject({
    mochaOptions: { spec: ["test/a.js"], require: ["test/env"], file: ["up.js"], config: undefined },
    testRunnerNodeArgs: ["--require", "esm"],
  });
  expect(optionsOf("jest", "NODE_OPTIONS=--experimental-vm-modules jest --config=unit.json")).toMatchObject({
    jest: { configFile: "unit.json" },
    testRunnerNodeArgs: ["--experimental-vm-modules"],
  });
});

test.each([
  ["TZ=UTC jest --env=node A=1", { TZ: "UTC" }],
  [`LINT=1 eslint . && cross-env A="b c" D='e' jest`, { A: "b c", D: "e" }],
  ["PATH=$PATH:bin A=1 jest", { A: "1" }],
  ["jest", {}],
])("the tests get the variables of %s", (command, variables) => {
  expect(strykerVariables({ runner: "jest", command })).toEqual(variables);
});

test.each([
  [
    "x.js:1\n  throw new Error(why);\n\nError: No signature\n    at f (x.js:1)\n\nNode.js v20.1.0",
    /^Error: No signature$/,
  ],
  ["npm error code ENOENT\nnpm error syscall open\nnpm error No lock file\nnpm error A log is in /x", /^No lock file$/],
  [
    " ERR_PNPM_OUTDATED_LOCKFILE  Cannot install\n\nFailure reason: specs",
    /^ERR_PNPM_OUTDATED_LOCKFILE +Cannot install$/,
  ],
  ["error Your lockfile needs to be updated\ninfo Visit the docs", /^error Your lockfile needs to be updated$/],
  ["sh: 1: pnpm: not found", /^sh: 1: pnpm: not found\nInstall pnpm on the server/],
  ["npm error request failed, reason: self-signed certificate in chain", /chain\n.*allow NODE_EXTRA_CA_CERTS/],
])("the cause of %j", (log, cause) => {
  expect(causeOfFailure({ ending: "exited", log }, { setUp: "install" })).toMatch(cause);
});

test("a failure with no set-up command asks for one", () => {
  const log =
    "WARN PluginLoader Error:\n  Cannot find package 'mocha' imported from /x\nStryker stopped: Could not inject";
  const result = { ending: "exited", log };
  expect(causeOfFailure(result, { setUp: "" })).toMatch(/^Cannot find package 'mocha'\nNo set-up command/);
});
