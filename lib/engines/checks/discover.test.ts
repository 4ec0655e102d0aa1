import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { discoverChecks } from "./discover";
import { filesToRead } from "./files";
import { suggestSetUp } from "./set-up";

function discover(files) {
  const paths = Object.keys(files);
  return discoverChecks({ paths, texts: new Map(filesToRead(paths).map((path) => [path, files[path]])) });
}
const lines = (files) =>
  discover(files).checks.map(({ stage, folder, words }) => `${stage}: ${folder && `(${folder}) `}${words.join(" ")}`);
const node = (scripts, more = {}) => ({ "package.json": JSON.stringify({ scripts, ...more }), "test/a.test.js": "" });
const workflow = (...runs) =>
  `on: [push]\njobs:\n  test:\n    steps:\n${runs.map((run) => `      - run: ${run}\n`).join("")}`;
const suggest = (files, missing = []) =>
  suggestSetUp({ paths: Object.keys(files), texts: new Map(Object.entries(files)) }, missing);
const GO = { "go.mod": "module shop", "cart/cart_test.go": "" };

it("suggests a set-up script that installs each project in its own folder", () => {
  const manifest = JSON.stringify({ scripts: { test: "jest" }, devDependencies: { jest: "*" } });
  const files = { ...GO, "a b/package.json": manifest, "a b/package-lock.json": "", "a b/a.test.js": "" };
  expect([suggest(files), suggest(GO)]).toEqual(["(cd './a b' && npm ci)", ""]);
});

it.each([
  ["pnpm-lock.yaml", "pnpm@10.2.0+sha512.ab", "npx --yes pnpm@10.2.0 install --frozen-lockfile"],
  ["yarn.lock", undefined, "npx --yes yarn install --frozen-lockfile --ignore-engines"],
  ["yarn.lock", "yarn@4.1.0", "corepack yarn install --immutable"],
  ["bun.lock", undefined, "bun install --frozen-lockfile"],
])("with %s and %s, on a server without pnpm and Yarn, suggests %s", (lockfile, packageManager, line) => {
  const files = { ...node({ test: "jest" }, { packageManager, devDependencies: { jest: "*" } }), [lockfile]: "" };
  expect(suggest(files, ["pnpm", "yarn"])).toBe(line);
});

it.each([
  ['[dependency-groups]\ndev = ["pytest", "ruff", "Sphinx>=7", "hatch", "--pre"]', "-e . pytest ruff"],
  ['[project.optional-dependencies]\ntests = ["mock"]\ndev = ["twine"]', "-e '.[tests]' pytest"],
  [
    '[dependency-groups]\ntest = ["a"]\ndocs = ["b"]\nlint = ["c", {include-group = "dev"}]\ndev = [{include-group = "test"}, {include-group = "docs"}, {include-group = "lint"}]',
    "-e . c --group test pytest",
  ],
  ["[broken", "-e . pytest"],
])("installs only what checks could need of %j, with pip where uv is missing", (toml, wanted) => {
  const files = { "pyproject.toml": `[build-system]\n${toml}`, "tests/test_a.py": "", "AGENTS.md": "`uv run pytest`" };
  expect(suggest(files)).toBe("uv sync");
  expect(suggest(files, ["uv"]).split("\n").at(-1)).toBe(`.venv/bin/python -m pip install ${wanted}`);
});

describe("the order of the sources", () => {
  const sources = {
    "AGENTS.md": "Before you finish, run `go test -race ./...`.",
    Makefile: "GO ?= go\nverify: lint test\nlint:\n\t@$(GO) vet ./...\ntest:\n\t$(GO) test ./...\n",
    ".github/workflows/ci.yml": workflow("go test -short ./..."),
  };

  it.each([
    [0, "go test -race ./...", "AGENTS.md gives it, on line 1."],
    [1, "make verify", "Makefile has the target verify."],
    [2, "go test -short ./...", "CI runs it, in .github/workflows/ci.yml."],
    [3, "go test ./...", "It is the default for Go, and the repository names nothing else."],
  ])("without the first %i, runs %s", (count, line, reason) => {
    const { checks } = discover({ ...GO, ...Object.fromEntries(Object.entries(sources).slice(count)) });
    expect(checks.at(-1)).toMatchObject({ words: line.split(" "), reason });
  });

  it("lets an umbrella stand for what it includes, and fills in the rest", () => {
    expect(lines({ ...GO, Makefile: sources.Makefile })).toEqual(["build: go build ./...", "umbrella: make verify"]);
  });
});

it("puts the stages in order, with the lockfile's package manager", () => {
  const scripts = { "test:integration": "vitest run it", test: "vitest", build: "tsup", typecheck: "tsc", lint: "xo" };
  expect(lines({ ...node(scripts, { devDependencies: { vitest: "4" } }), "pnpm-lock.yaml": "" })).toEqual([
    "install: pnpm install --frozen-lockfile",
    "lint: pnpm run typecheck",
    "lint: pnpm run lint",
    "build: pnpm run build",
    "unit: pnpm test",
    "integration: pnpm run test:integration",
  ]);
});

it.each([
  [{ "a.test.mjs": "" }, ["unit: node --test"]],
  [node({ test: 'echo "Error: no test specified" && exit 1' }), ["unit: node --test"]],
  [{ "pytest.ini": "", "tests/test_a.py": "" }, ["unit: python3 -m pytest"]],
  [{ "Cargo.toml": "" }, ["build: cargo build", "unit: cargo test"]],
  [{ "pom.xml": "", mvnw: "" }, ["unit: ./mvnw --batch-mode test"]],
  [{ "build.gradle.kts": "" }, ["unit: gradle test"]],
  [{ justfile: "check: test\n\ntest *args:\n    pytest\n" }, ["umbrella: just check"]],
  [node({ check: "astro check", test: "jest" }), ["lint: npm run check", "unit: npm test"]],
  [node({ ci: "run-s lint test:*", lint: "xo", "test:unit": "jest" }), ["umbrella: npm run ci"]],
  [{ "pom.xml": "", ".gitlab-ci.yml": "unit:\n  script:\n    - mvn -B verify\n" }, ["unit: mvn -B verify"]],
  [
    { "pom.xml": "", "web/package.json": '{"scripts":{"test":"jest"}}', "web/a.test.js": "", "examples/go.mod": "" },
    ["unit: (web) npm test", "unit: mvn --batch-mode test"],
  ],
  [node({ ci: "nyc --exclude docs npm test", test: "mocha" }), ["umbrella: npm run ci"]],
  [{ "README.md": "", "package.json": "{" }, []],
])("finds the checks of %j", (files, expected) => expect(lines(files)).toEqual(expected));

it.each([
  "`go test ./cart/...`",
  "`go test -run TestCart ./...`",
  "`go test <package>`",
  "`go test`",
  "`make verify`",
  "Never run `go test -short ./...`",
  "```\ncd nowhere\ngo test -v ./...\n```",
])("passes over %j in the instructions", (text) => {
  expect(lines({ ...GO, "CLAUDE.md": text }).at(-1)).toBe("unit: go test ./...");
});

it.each([
  [{ Makefile: "ci: test ship\ntest:\n\tjest\nship:\n\t$(MAKE) -C . out\nout:\n\tkubectl apply -f k8s\n" }, "make ci"],
  [{ Makefile: "include a.mk\nverify:\n\tjest\n\t$(RUN)\n", "a.mk": "RUN = git push\n" }, "make verify"],
  [node({ verify: "jest", postverify: "npm publish" }), "npm run verify"],
  [{ ...node({ ci: "jest && sh scripts/end.sh" }), "scripts/end.sh": "rm -rf $HOME/data" }, "npm run ci"],
  [node({ test: "prisma migrate reset && jest" }), "npm test"],
  [node({ test: "jest --watch" }), "npm test"],
  [node({ test: "jest -u" }), "npm test"],
  [node({ lint: "eslint --fix ." }), "npm run lint"],
  [{ ".github/workflows/ci.yml": workflow("mvn verify deploy") }, "mvn verify deploy"],
])("refuses what %j would run", (files, command) => {
  expect(discover(files).refused).toContainEqual({ command, reason: expect.any(String) });
  expect(lines(files).join("\n")).not.toContain(command);
});

it("lets a build clear its own output, and installs without a script that ships", () => {
  const files = node({ build: "rm -rf dist && tsc", postinstall: "npm publish" }, { dependencies: { a: "1" } });
  expect(lines(files).slice(0, 2)).toEqual(["install: npm install --ignore-scripts", "build: npm run build"]);
});

it("refuses a harmful command at any depth, even in a loop of scripts", () => {
  const harm = fc.constantFrom("npm publish", "vercel --prod", "rm -rf ../data", "git reset --hard");
  const call = fc.constantFrom("npm run", "pnpm run", "yarn", "run-s", "CI=1 npm run -s");
  fc.assert(
    fc.property(harm, fc.array(call, { maxLength: 5 }), (last, calls) => {
      const chain = [...calls.map((one, at) => `${one} s${at + 1}`), `npm run verify; ${last}`];
      const scripts = { verify: "jest && npm run s0", ...Object.fromEntries(chain.map((one, at) => [`s${at}`, one])) };
      expect(lines(node(scripts))).not.toContain("umbrella: npm run verify");
    }),
  );
});

it.each([
  [{ "test:e2e": "playwright test" }, { "playwright.config.ts": "" }, true],
  [{ e2e: "node --test e2e" }, { "e2e/pay.test.js": "" }, true],
  [{ "test:e2e": "playwright test" }, {}, false],
  [{}, { "e2e/pay.test.js": "", "AGENTS.md": "Write e2e tests." }, false],
])("sees end-to-end support only in a command and one more sign: %j %j", (scripts, more, expected) => {
  expect(discover({ ...node(scripts), ...more }).e2e.isSupported).toBe(expected);
});

it.each([
  ["echo broken && exit 1", 1],
  ['echo "Error: no test specified" && exit 1', 0],
  ["exit 0", 0],
])("finds a test script that only says %s %i times", (test, count) => {
  const texts = new Map([["package.json", JSON.stringify({ scripts: { test } })]]);
  expect(discoverChecks({ paths: [...texts.keys()], texts }).checks).toHaveLength(count);
});
