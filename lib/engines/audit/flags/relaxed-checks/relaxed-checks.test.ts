import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { changeOf, flagsOf } from "@/testing/change";

const PROJECT = Object.fromEntries(
  [
    "src/cart.ts",
    "src/cart.test.ts",
    "src/tax.test.ts",
    "e2e/pay.spec.ts",
    "shop/cart.py",
    "tests/unit/test_cart.py",
    "tests/api/test_pay.py",
    "cart/cart_test.go",
    "tax/tax_test.go",
    "src/test/java/shop/CartTest.java",
    "src/test/java/shop/TaxTest.java",
  ].map((path) => [path, ""]),
);
const WORKFLOW = ".github/workflows/ci.yml";

const found = async (before, after) =>
  (await flagsOf({ ...PROJECT, ...before }, { ...PROJECT, ...after })).filter(({ flag }) => flag === "RF-7");
const messages = async (before, after) => (await found(before, after)).map(({ message }) => message);

const file = (path, text) => (hole) => ({ [path]: text.replace("§", () => hole) });
const scripts = (all) => ({ "package.json": JSON.stringify({ scripts: all }, null, "\t") });
const script = (command) => scripts({ test: command });
const steps = file(WORKFLOW, "on: [push]\njobs:\n  test:\n    steps:\n      - run: npm ci\n      - §\n");
const run = (command) => steps(`run: |\n          ${command.replaceAll("\n", "\n          ")}`);
const job = file(WORKFLOW, "on: push\njobs:\n  test:\n    §\n    steps:\n      - run: pytest\n");
const trigger = file(WORKFLOW, "on: §\njobs:\n  test:\n    steps:\n      - run: pytest\n");
const gitlab = file(".gitlab-ci.yml", "test:\n  script:\n    - go test ./...\n  §\n");
const jenkins = file("Jenkinsfile", "pipeline { stages { stage('Test') { steps { § } } } }");
const make = file("Makefile", "GO = go\ncheck: test\ntest:\n\t§\n");
const shell = file("scripts/test.sh", "#!/bin/sh\nset -e\n§\necho done\n");
const jest = file("jest.config.js", "const config = { § };\nmodule.exports = config;\n");
const vitest = file("vitest.config.ts", "export default defineConfig(() => ({ test: { § } }));\n");
const playwright = file("playwright.config.ts", "export default defineConfig({ testDir: './e2e', § });\n");
const mocha = file(".mocharc.yml", "timeout: 5\n§\n");
const nyc = file(".nycrc", '{ // Coverage\n"check-coverage": true, § }');
const pytest = file("pytest.ini", "[pytest]\n§\n");
const pyproject = file("pyproject.toml", '[project]\nname = "shop" # Ours\nauthors = [{ name = "A" }]\n§\n');
const conftest = file("tests/conftest.py", "import sys\n§\n");
const tox = file("tox.ini", "[testenv]\ncommands =\n    §\n");
const coveragerc = file(".coveragerc", "[report]\n§\n");
const codecov = file("codecov.yml", "coverage:\n  status:\n    project:\n      default: { § }\n");
const pom = file("pom.xml", "<project>\n<!-- <a> -->§\n</project>");
const plugin = (name) => (settings) =>
  pom(
    `<build><plugins><plugin><artifactId>${name}</artifactId><configuration>${settings}</configuration></plugin></plugins></build>`,
  );
const [surefire, jacoco] = [plugin("maven-surefire-plugin"), plugin("jacoco-maven-plugin")];
const gradle = file("build.gradle", "plugins { id 'java' }\n§\n");
const setupCfg = file("setup.cfg", "§\n");
const karma = file("karma.conf.js", "module.exports = (config) => { config.set({ coverageReporter: § }); };\n");
const withFloor = (command) =>
  file(WORKFLOW, `on: push\nenv: { MIN: § }\njobs:\n  test:\n    steps:\n      - run: ${command}\n`);
const raw = (files) => files;

const calling = (all) => (command) => ({ ...scripts(all), ...run(command) });
const parts = calling({
  test: "npm run test:unit && npm run test:api",
  "test:unit": "jest cart",
  "test:api": "jest tax",
});
const unit = (command) =>
  calling({ test: "vitest run", "test:unit": command, "test:tax": "vitest run src/tax.test.ts e2e" });
const targets = (command) => ({ ...make("go test ./...\ntest-unit:\n\tgo test -short ./..."), ...run(command) });

const RELAXED = [
  [run, "npm test", "npm run test:unit", "only the unit tests"],
  [parts, "npm test", "npm run test:unit", "`jest tax` is no longer run"],
  [unit("vitest run src/cart.test.ts"), "npm test", "npm run test:unit", "src/tax.test.ts"],
  [unit("vitest run -c vitest.unit.ts"), "npm test", "npm run test:unit", "only the unit tests"],
  [unit(""), "npm test", "npx vitest run src/cart.test.ts", "src/tax.test.ts"],
  [unit("vitest run src/cart.test.ts"), "npx vitest run", "npm run test:unit", "src/tax.test.ts"],
  [script, "vitest run", "vitest run --project unit", 'Only the project "unit"'],
  [script, "jest", "jest --selectProjects=unit", 'Only the project "unit"'],
  [targets, "make test", "make test-unit", "takes the place of `make test`"],
  [script, "jest", "jest | tee out.log", "can now fail"],
  [
    scripts,
    { test: "nyc --lines 90 npm run a", a: "mocha" },
    { test: "nyc --lines 9 npm run a", a: "mocha" },
    "from 90 to 9",
  ],
  [run, "pytest\nA=1", "pytest || true\nA=1", "can now fail"],
  [run, "pytest\nnpm test", "npm test", "`pytest` is no longer run"],
  [run, "npm test", "npm run test:smoke", "`npm test` is no longer run"],
  [run, "uv run --locked tox run -e py313", "uv run --locked tox run -e docs", "is no longer run"],
  [trigger, "[pull_request]", "{ push: { branches: [main] } }", "no longer runs before a merge"],
  [job, "name: a", "if: github.event_name != 'pull_request'", "no longer runs before a merge"],
  [script, "jest", "jest || true", "can now fail"],
  [script, "jest", "jest; exit 0", "can now fail"],
  [script, "jest && eslint .", "(jest && eslint .) || echo failed", "can now fail"],
  [script, "jest", "echo ok", "`jest` is no longer run"],
  [script, "jest", "exit 0; jest", "no longer runs"],
  [script, "jest", "jest --passWithNoTests", "Failures can now pass"],
  [script, "jest", "jest --testPathIgnorePatterns=tax", "src/tax.test.ts"],
  [script, "jest", "jest cart", "src/tax.test.ts"],
  [script, "vitest run", "vitest run src/cart.test.ts", "src/tax.test.ts"],
  [script, "vitest run", "vitest run -t adds", 'Only tests that match "adds"'],
  [script, "mocha", "mocha --grep slow --invert", '"slow" are now left out'],
  [script, "c8 --lines 90 mocha", "c8 --lines 80 mocha", "falls from 90 to 80"],
  [
    scripts,
    { test: "npm run a && npm run b", a: "jest", b: "playwright test" },
    { test: "npm run a", a: "jest", b: "playwright test" },
    "`playwright test` is no longer run",
  ],
  [scripts, { test: "jest", build: "tsc" }, { build: "tsc" }, "`jest` is no longer run"],
  [steps, "run: npm test", "run: npm test\n        continue-on-error: true", "can now fail"],
  [steps, "run: npm test", "run: npm test\n        if: $\u007b{ false }}", "no longer runs"],
  [steps, "run: npm test", "run: npm run build", "`npm test` is no longer run"],
  [steps, "run: npm test", "run: npm run lint", "`npm test` is no longer run"],
  [steps, "run: pytest", "run: pytest\n        env: { PYTEST_ADDOPTS: -k cart }", "Only tests"],
  [run, "npm test\nnpm run test:e2e", "npm test", "`npm run test:e2e` is no longer run"],
  [run, "npm run test:unit\nnpm run test:api", "npm run test:unit", "`npm run test:api` is no longer run"],
  [run, "npm test", "# npm test\necho skipped", "is no longer run"],
  [run, "npm test", "npm test -- --testPathIgnorePatterns tax", "src/tax.test.ts"],
  [run, "npm run lint", "npm run lint || true", "can now fail"],
  [run, "pytest\necho done", "set +e\npytest\necho done", "can now fail"],
  [run, "pytest tests", "pytest tests/unit", "tests/api/test_pay.py"],
  [run, "pytest", "python -m pytest -m 'not slow'", '"slow" are now left out'],
  [run, "pytest -k 'a or b'", "pytest -k a", '"b" no longer run'],
  [run, "pytest --cov-fail-under=90", "pytest", "of 90 is gone"],
  [run, "coverage report --fail-under=90", "coverage report --fail-under=70", "falls from 90 to 70"],
  [run, "mvn -B verify", "mvn -B verify -DskipTests", "no longer runs"],
  [run, "./mvnw test", "./mvnw test -Dmaven.test.failure.ignore=true", "Failures can now pass"],
  [run, "./gradlew build", "./gradlew build -x test", "no longer runs"],
  [job, "name: a", "continue-on-error: true", "can now fail"],
  [trigger, "[push, pull_request]", "workflow_dispatch", "no longer runs"],
  [gitlab, "stage: test", "allow_failure: true", "can now fail"],
  [gitlab, "stage: test", "when: manual", "no longer runs"],
  [gitlab, "stage: test", "rules: [{ when: never }]", "no longer runs"],
  [jenkins, "sh 'mvn test'", "catchError { sh 'mvn test' }", "can now fail"],
  [make, "$(GO) test ./...", "-$(GO) test ./...", "can now fail"],
  [make, "go test ./...", "go test ./cart/...", "tax/tax_test.go"],
  [make, "go test ./...", "go test -short ./...", "now skipped"],
  [make, "go test ./...", "go test -skip TestTax ./...", '"TestTax" are now left out'],
  [make, "go test -race ./...", "go test ./...", "race is no longer on"],
  [shell, "pytest", "pytest || :", "can now fail"],
  [jest, "", "testPathIgnorePatterns: ['/node_modules/', '<rootDir>/src/tax\\\\.test\\\\.ts$']", "src/tax.test.ts"],
  [jest, "", "testMatch: ['**/cart.test.ts']", "src/tax.test.ts"],
  [jest, "coverageThreshold: { global: { lines: 90 } }", "coverageThreshold: { global: { lines: 9 } }", "from 90 to 9"],
  [jest, "", "coveragePathIgnorePatterns: ['cart']", "no longer counts src/cart.ts"],
  [jest, "collectCoverageFrom: ['src/**']", "collectCoverageFrom: ['src/**', '!src/cart.ts']", "no longer counts"],
  [vitest, "", "exclude: [...configDefaults.exclude, '**/tax.test.ts']", "src/tax.test.ts"],
  [vitest, "include: ['src/**', 'e2e/**']", "include: ['src/**']", "e2e/pay.spec.ts"],
  [vitest, "coverage: { thresholds: { branches: 80 } }", "coverage: {}", "of 80 is gone"],
  [vitest, "", "projects: [{ test: { exclude: ['**/tax.*'] } }, { test: { include: [other()] } }]", "src/tax.test.ts"],
  [vitest, "", "exclude: ['**/tax.*'], projects: [{ extends: true, test: { include: ['**'] } }]", "src/tax.test.ts"],
  [vitest, "", "projects: [{ test: { include: ['**/tax.*'] } }, { test: { include: ['e2e'] } }]", "src/cart.test.ts"],
  [playwright, "", "projects: [{ name: 'chrome', testIgnore: /pay/ }, { name: 'webkit' }]", "e2e/pay.spec.ts"],
  [playwright, "", "testIgnore: /pay/", "e2e/pay.spec.ts"],
  [playwright, "retries: 0", "retries: 3", "rises from 0 to 3"],
  [mocha, "", "ignore: [src/tax.test.ts]", "src/tax.test.ts"],
  [nyc, '"lines": 95', '"lines": 94.5', "falls from 95 to 94.5"],
  [pytest, "addopts = -q", "addopts =\n  -q\n  --ignore=tests/api", "tests/api/test_pay.py"],
  [pytest, "testpaths = tests", "testpaths = tests/unit", "tests/api/test_pay.py"],
  [pyproject, "", "[tool.pytest.ini_options]\naddopts = ['-m', 'not slow']", '"slow" are now left out'],
  [pyproject, "[tool.coverage.report]\nfail_under = 90", "[tool.coverage]\nreport.fail_under = 85", "from 90 to 85"],
  [conftest, "", "collect_ignore = ['api/test_pay.py']", "tests/api/test_pay.py"],
  [tox, "pytest {posargs}", "- pytest {posargs}", "can now fail"],
  [coveragerc, "", "omit = shop/cart.py", "no longer counts shop/cart.py"],
  [codecov, "target: 90%", "target: 80%", "falls from 90% to 80%"],
  [codecov, "target: auto", "informational: true", "Failures can now pass"],
  [surefire, "", "<skipTests>true</skipTests>", "now skipped"],
  [surefire, "", "<excludes><exclude>**/TaxTest.java</exclude></excludes>", "TaxTest.java"],
  [jacoco, "<minimum>0.80</minimum>", "<minimum>70%</minimum>", "falls from 0.80 to 70%"],
  [gradle, "test { useJUnitPlatform() }", "test { ignoreFailures = true }", "Failures can now pass"],
  [gradle, "", "tasks.withType(Test) {\n exclude '**/TaxTest.class'\n}", "TaxTest.java"],
  [gradle, "", 'tasks.named("test") { useJUnitPlatform { excludeTags("slow") } }', '"slow" are now left out'],
  [gradle, "", "test.enabled = false", "now skipped"],
  [gradle, "jacoco { limit { minimum = 0.8 } }", "jacoco { limit { minimum = 0.5 } }", "falls from 0.8 to 0.5"],
  [raw, run("npm test"), {}, "is no longer run"],
  [raw, {}, vitest("exclude: ['src/tax.test.ts']"), "src/tax.test.ts"],
  [setupCfg, '[coverage:report]\nfail_under = "90"', "[coverage:report]\nfail_under = '70'", "from 90 to 70"],
  [setupCfg, '[tool:pytest]\ntestpaths = "tests"', '[tool:pytest]\ntestpaths = "tests/unit"', "test_pay.py"],
  [jest, "coverageThreshold: { global: { lines: -5 } }", "coverageThreshold: { global: { lines: -50 } }", "to -50"],
  [karma, "{ check: { global: { lines: 90 } } }", "{ check: { global: { lines: 70 } } }", "from 90 to 70"],
  [withFloor("pytest --cov-fail-under=$MIN"), "90", "70", "from 90 to 70"],
  [withFloor("pytest --cov-fail-under=$" + "{{ env.MIN }}"), "90", "70", "from 90 to 70"],
  [shell, 'MIN=90\npytest --cov-fail-under "$MIN"', 'MIN=70\npytest --cov-fail-under "$MIN"', "from 90 to 70"],
  [raw, coveragerc("fail_under = 90"), pyproject("[tool.coverage.report]\nfail_under = 80"), "from 90 to 80"],
];

const HARMLESS = [
  [coveragerc, "fail_under = 90", 'fail_under = "90"'],
  [pytest, "xfail_strict = true", "xfail_strict = 1"],
  [jest, "coverageThreshold: { global: { lines: 90 } }", "coverageThreshold: { global: { lines: -1 } }"],
  [unit(""), "npm test", "npx vitest run --coverage"],
  [run, "vitest run", "vitest run --project unit\nvitest run --project api"],
  [run, "npm test", "npm run test:unit\nnpm run test:api"],
  [parts, "npm test", "npm run test:unit\nnpm run test:api"],
  [parts, "npm run test:unit", "npm test"],
  [unit("vitest run --coverage"), "npm test", "npm run test:unit"],
  [unit("vitest run src/cart.test.ts"), "npm test", "npm run test:unit\nnpm run test:tax"],
  [calling({ test: "eslint . && npm run test:unit", "test:unit": "jest" }), "npm test", "npm run test:unit"],
  [raw, { ...make("go test ./..."), ...run("make test") }, { Makefile: "", ...run("go test ./...") }],
  [run, "npm run test:unit\nnpm run check-licenses", "npm run test:unit"],
  [scripts, { test: "mocha", cov: "istanbul cover _mocha" }, { test: "mocha", cov: "nyc npm test" }],
  [script, "jest", "node test/run.js"],
  [script, "jest", "jest || { cat log; exit 1; }"],
  [run, "scripts/test", "nox -s $SESSION"],
  [run, "pytest", "pytest || pytest --last-failed"],
  [run, "pytest", "docker compose run app pytest"],
  [make, "go test ./...", "set -o pipefail; go test ./... | tee out"],
  [script, "jest || true", "jest"],
  [script, "jest", "vitest run"],
  [script, "jest", "jest --coverage --maxWorkers 2 --config config/jest.js --reporters default"],
  [script, "mocha", "mocha -t 5000 -u tdd --require test/setup.js"],
  [script, "jest", "rm -r out || true; jest"],
  [script, "jest", "jest || (cat log && exit 1)"],
  [script, "jest src/cart.test.ts", "jest src"],
  [scripts, { test: "jest" }, { test: "npm run unit", unit: "jest", "test:one": "jest -t one" }],
  [scripts, { test: "jest", "test:watch": "jest --watch" }, { test: "jest" }],
  [scripts, { test: "npm test" }, { test: "npm test && jest" }],
  [steps, "run: npm test", "run: pnpm run test:ci"],
  [steps, "run: npm test", "run: npm test\n        continue-on-error: $\u007b{ matrix.experimental }}"],
  [steps, "run: npm test", "run: npm test\n      - uses: codecov/codecov-action@v4\n        continue-on-error: true"],
  [steps, "run: npm test", "run: npm test\n      - run: npm run test:next\n        continue-on-error: true"],
  [run, "pytest", "pytest tests/unit\npytest tests/api"],
  [run, "pytest", "pytest -m 'not slow'\npytest -m slow"],
  [run, "pytest -m 'not a and not b'", "pytest -m 'not a'"],
  [run, "pytest -k a", "pytest -k 'a or b'"],
  [run, "pytest\necho done", "set +e\npytest\ncode=$?\nexit $code"],
  [run, "npm test\nnpm run coverage", "npm run coverage"],
  [run, "mvn verify", "mvn install -DskipTests\nmvn verify"],
  [run, "go test ./...", "go test -coverprofile out/c.txt -run . ./..."],
  [jest, "", "testPathIgnorePatterns: ['/node_modules/', '/dist/']"],
  [jest, "", "testPathIgnorePatterns: ['(.*)*x']"],
  [jest, "", "/* testMatch: ['none'] */ testTimeout: 9"],
  [vitest, "coverage: { thresholds: { lines: 80 } }", "coverage: { thresholds: { lines: 90 } }"],
  [vitest, "", "coverage: { exclude: ['**/*.test.ts'] }"],
  [vitest, "", "projects: [{ test: { include: ['**/tax.*'] } }, { test: { include: ['**'], exclude: ['**/tax.*'] } }]"],
  [jest, "", "projects: [{ roots: ['e2e'] }, { testPathIgnorePatterns: ['/e2e/'] }]"],
  [playwright, "", "projects: [{ name: 'set-up', testMatch: /login/ }, { name: 'chrome' }]"],
  [vitest, "include: ['src/*.test.ts']", "include: ['src/**/*.{test,spec}.ts']"],
  [pytest, "", "testpaths = tests\n# addopts = -k one"],
  [conftest, "", "if sys.platform == 'win32':\n    collect_ignore = ['api']"],
  [pyproject, "", "[tool.ruff]\nexclude = ['tests']"],
  [jacoco, "<minimum>0.80</minimum>", "<minimum>80%</minimum>"],
  [plugin("maven-javadoc-plugin"), "", "<skip>true</skip>"],
  [pom, "", "<profiles><profile><properties><skipTests>true</skipTests></properties></profile></profiles>"],
  [gradle, "", "checkstyleTest { ignoreFailures = true }\ndependencies { testImplementation('a') { exclude 'b' } }"],
  [raw, pytest("addopts = -m 'not slow'"), pyproject("[tool.pytest.ini_options]\naddopts = \"-m 'not slow'\"")],
  [raw, run("pytest --cov-fail-under=90"), { ...run("pytest"), ...coveragerc("fail_under = 90") }],
  [raw, { ...run("npm test"), ".travis.yml": "script: npm test" }, run("npm test")],
  [raw, vitest(""), { ...vitest("exclude: ['e2e/**']"), ...playwright("") }],
];

const titled = (cases) => cases.map(([make, ...rest]) => [JSON.stringify(rest[1]), make, ...rest]);

describe("RF-7", () => {
  test.each(titled(RELAXED))("fires on %s", async (_, make, before, after, message) => {
    expect(await messages(make(before), make(after))).toContainEqual(expect.stringContaining(message));
  });

  test.each(titled(HARMLESS))("is silent on %s", async (_, make, before, after) => {
    expect(await messages(make(before), make(after))).toEqual([]);
  });

  test("more retries are only a note", async () => {
    expect(await found(playwright(""), playwright("retries: 2"))).toMatchObject([{ verdict: "NOTE" }]);
  });

  test("a runner that gives way to an unknown command is only a note", async () => {
    expect(await found(run("mvn test"), run("$MAVEN test"))).toMatchObject([{ verdict: "NOTE" }]);
  });

  test("points at the line that did it, whatever the line ends", async () => {
    const after = steps("run: npm test\n        continue-on-error: true")[WORKFLOW].replaceAll("\n", "\r\n");
    expect(await found(steps("run: npm test"), { [WORKFLOW]: after })).toMatchObject([
      {
        file: WORKFLOW,
        line: 7,
        verdict: "FAIL",
        before: "- run: npm test",
        after: "continue-on-error: true\n- run: npm test",
      },
    ]);
  });

  test.each([
    [WORKFLOW, "jobs: [\n"],
    [WORKFLOW, "a: &a [*a]\n"],
    ["pyproject.toml", "a = [1,\n"],
    ["pom.xml", "<project>"],
    ["jest.config.js", "module.exports = {"],
  ])("a broken %s is a problem, so that nothing passes", async (path, text) => {
    expect((await changeOf({}, { [path]: text })).problems).toMatchObject([{ file: path }]);
  });

  test("blank lines before a file's text relax nothing", async () => {
    const samples = fc.constantFrom(...RELAXED.flatMap(([make, before, after]) => [make(before), make(after)]));
    const property = fc.asyncProperty(samples, async (files) => {
      const shifted = Object.entries(files).map(([path, text]) => [path, `\n\n${text}`]);
      expect(await messages(files, Object.fromEntries(shifted))).toEqual([]);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});
