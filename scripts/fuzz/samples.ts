// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the samples are other programs' files
import { anEvent, aTest, aTwin, failed, filed, ONE, planText, resolved } from "@/testing/builders";

export const PLAN = planText(
  ONE,
  [
    aTwin("a"),
    aTwin("b", { covers: `AC-1, AC-2 to AC-3 of ${ONE}: "Parcels are listed"` }),
    aTest("c", { covers: "AC-9: gone", commands: [`ID=$(curl -d '{"a":1}' localhost/p | jq .id); test "$ID" = 1`] }),
  ],
  "- rename-request: `a` -> `d` (clearer)\n",
);

export const CRITERIA = `# Parcels\n\n## Acceptance criteria\n\n- **AC-1**: Parcels are \`listed\`.\n  - by [date](a.md)
- ~~AC-2~~ removed\n\n| AC-3 | Sent |\n| --- | --- |\n\n<ul><li>AC-4: <del>Paid</del></li></ul>\n\n### AC-5 Kept\nFor a year.\n`;

export const REGISTRY = `---\ntask_graph:\n  - id: T01\n    type: qa_curation\n    depends_on: [T02]\n    assigned_repo: shop/api\n---\n# Parcels\n`;

export const EVENTS = `${[
  filed("a"),
  resolved("a"),
  failed(["a", "b"], 1, { stack_manifest: { api: "1" }, plan_path: "a.md" }),
  anEvent("qa_execution_completed", { test_count: 2, commit_sha: "c1", plan_path: "a.md" }),
  anEvent("task_created", { task_type: "qa_curation", title: "Curate" }),
  anEvent("regression_suite_curated", { curation_pr_url: "pull/1", scope: "all", affected_test_ids: ["a"] }),
].join("\n")}\n`;

export const CONFIG = `scan_budget_plans: 20\nstacked_pr: ask\nopus5_only: true\naudit_p0_paths: [pay/**]
rubric_bands_override:\n  - { min: 0, max: 100, agent: one }\n`;

export const TASK_PLAN = `run: { id: refunds, plan_head: 4f2a9c1, spec: docs/spec.md }
tasks:\n  - id: T1\n    title: Move the totals\n    declared_files: [cart/cart.ts, "cart/*.{ts,js}"]\n    depends_on: []
    requirements: [R1]\n    grounding:\n      - { path: cart/cart.ts, disposition: exists, evidence: 'cart.ts:1 "total"' }
    facets: { breadth: 2, novelty: mechanical, logic: none, risk: [{ class: money, cite: R1 }] }
    tdd_spec:\n      - { requirement: R1, disposition: covered-by-existing, covered_by: "cart.test.ts::adds tax" }
open_questions:\n  - question: Why?\n    blocking: true\ndescoped: [R2]\n`;

export const TASK_PLAN_JSON = `{"run": {"id": "a"},\n"tasks": [\n{"id": "T1", "declared_files": ["a.ts"], "facets": {"breadth": 1}}\n]}\n`;

export const REQUIREMENT_SPEC = `---\nscope_closed: true\ncombined_from: [a.md, b.md]\n---\n# Spec\n
| ID | Statement | Status | Evidence |\n| --- | --- | --- | --- |\n| R1 | Has a role | buildable | user.ts:3 "interface User" |\n
- **R2:** Sends mail (missing)\n  - Status: conflict\n\n## Definition of done\n- Has docs\n
\`\`\`yaml\nrequirements:\n  - id: R3\n    status: exists\n\`\`\`\n`;

export const SCENARIOS = `scenarios:\n  - id: save-note\n    steps:
      - http: { method: POST, path: /notes, json: { text: hello } }\n        expect: { status: 201 }\n        save: { note: id }
      - http: GET /notes/\${note}\n        expect: { json: { id: \${note} } }
      - run: node list.js\n        expect: { exit: 0, stdout: hello }\n    expected: The note comes back.\n    priority: H\n`;

export const REQUEST = `# QA REQUEST\n\n## Spec\nA note can be saved.\n\n### Expected files\n- \`src/notes/\`, a.js: the store\n
**MUST-NOT-DO**\n- db/**\n\n## Required Verification\n- \`npm run lint\` (evidence: \`qa/lint.log\`)\n
\`\`\`yaml\napp: { start: node server.js, ready: /health }\n${SCENARIOS}\`\`\`\n\n## Scope\n- Changed files:\n  - \`src/notes/store.js\`\n- Summary: stores notes\n`;

export const TASK_FOLDER = {
  "task_01.md": `---\nstatus: completed\ntitle: Pay: by card\ndependencies: [task_02]\n---\n# Task 1: Pay\n
## Requirements\n- [x] 1.1 MUST charge once, see \`src/pay.ts\` and TechSpec "Charging" (P0)\n
## Tests\n- Unit tests:\n  - [x] UT-001 to UT-003 refuse a bad card\n\n## Success Criteria\n- All tests pass\n`,
  "_tasks.md": `---\ngraph:\n  edges:\n    - { from: task_02, to: task_01 }\n---\n| # | Title | Status |\n|-|-|-|\n| 01 | Pay | completed |\n`,
  "_tests.md": "# Tests\n- **UT-001** (P0): refuses a bad card\n\n| ID | Case |\n|-|-|\n| IT-002 | pays |\n",
  "_techspec.md": "# Spec\n## Charging\n- A card MUST be charged once (task_01).\n",
  "state.yaml": "tasks:\n  completed: [task_01]\n  pending:\n    - task_02\n",
  "qa/test-cases/TC-FUNC-001.md": "# TC-FUNC-001: Pays\n**Priority:** P0\n**Automation Command/Spec:** `pay.test.ts`\n",
};

export const CODE_OWNERS =
  "# Owners\n* @all\n/src/**/*.ts @web a@example.com # types\ndocs/* @writers\na\\ b/ @spaces\n";

export const HISTORY = `Run,Test,Outcome,Time,Duration (ms),Message\n1,"cart > adds",passed,2026-01-02 10:00:00,"1,200.5",
1,pays[2],FAILED,13/01/2026 10:00,3,"no\n""card"""\n2,pays[2],skipped,1767225600,00:01:02,\n`;

export const AGENT_REPORT = `{"status": "done", "summary": "Edited", "files": ["a.js"], "findings": [{"file": "a.js", "line": 1}]}`;

export const GO_COVERAGE = "mode: set\nshop/cart.go:3.20,5.2 1 1\nshop/cart.go:7.20,9.2 2 0\n";

export const JACOCO = `<report name="JACOCO">\n<counter type="LINE" missed="1" covered="3"/>\n</report>\n`;

export const REPORTS = {
  "JUnit XML": `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n<testsuite name="Shop" timestamp="2026-01-02T10:00:00">
<properties><property name="a" value="b"/></properties>\n<testcase classname="shop.Cart" name="adds[1]" file="cart.py" time="0.1"/>
<testcase classname="shop.Cart" name="pays &amp; leaves">\n<failure message="no"><![CDATA[at a.py:1]]></failure>\n<!-- once -->
<system-out>log</system-out></testcase>\n<testcase name="waits"><skipped/></testcase>\n</testsuite>\n</testsuites>\n`,
  "Jest JSON": `{"numTotalTests": 1, "startTime": 1767225600000, "testResults": [\n{"name": "/a/cart.test.js", "status": "failed", "assertionResults": [
{"ancestorTitles": ["Cart"], "title": "adds", "status": "failed", "duration": 2, "failureMessages": ["no\\n at a"]},
{"ancestorTitles": [], "title": "pays", "status": "passed"}\n]}]}`,
  "Playwright JSON": `{"config": {"rootDir": "/a"}, "suites": [\n{"title": "a.spec.ts", "file": "a.spec.ts", "suites": [], "specs": [
{"title": "pays", "tests": [{"projectName": "web", "status": "flaky", "results": [{"status": "failed", "duration": 1, "errors": [{"message": "no"}]}]}]}
]}], "errors": [], "stats": {"startTime": "2026-01-02T10:00:00Z"}}`,
  CTRF: `{"reportFormat": "CTRF", "results": {"tool": {"name": "jest"}, "summary": {"start": 1}, "tests": [
{"name": "adds", "status": "failed", "duration": 1, "suite": ["Cart"], "filePath": "a.js", "message": "no", "retries": 1},
{"name": "pays", "status": "passed"}\n]}}`,
  "Go JSON": `{"Time":"2026-01-02T10:00:00Z","Action":"run","Package":"shop/cart","Test":"TestAdd/one"}
{"Action":"output","Package":"shop/cart","Test":"TestAdd/one","Output":"    cart_test.go:9: no\\n"}
{"Action":"fail","Package":"shop/cart","Test":"TestAdd/one","Elapsed":0.1}\n{"Action":"fail","Package":"shop/cart"}\n`,
  "mutation report": `{"schemaVersion": "2", "files": {"cart.js": {"source": "a + b", "mutants": [
{"id": "1", "mutatorName": "Plus", "status": "Killed", "killedBy": ["0"], "coveredBy": ["0"], "location": {"start": {"line": 1, "column": 1}}}
]}}, "testFiles": {"cart.test.js": {"tests": [\n{"id": "0", "name": "adds"}\n]}}}`,
  LCOV: "TN:\nSF:src/cart.js\nDA:1,1\nDA:2,0\nBRDA:1,0,0,1\nLF:2\nLH:1\nend_of_record\n",
  Cobertura: `<coverage line-rate="0.5"><sources><source>/a</source></sources><packages><package name="a"><classes>
<class filename="cart.py"><lines>\n<line number="1" hits="1"/>\n</lines></class>\n</classes></package></packages></coverage>`,
};

/** Files that say how a repository is checked. */
export const SETTINGS = {
  "package.json": `{\n"scripts": {\n"test": "vitest run --coverage && npm run lint",\n"lint": "eslint ."\n},\n"jest": {"testMatch": ["**/*.test.js"]}\n}\n`,
  "pyproject.toml": `[tool.pytest.ini_options]\naddopts = "-q --cov-fail-under=90"\ntestpaths = ["tests", 'more']\n[tool.coverage.report]\nfail_under = 90\n`,
  "setup.cfg": "[tool:pytest]\naddopts = -q\n  --strict\n[coverage:report]\nfail_under = 90 ; of lines\n",
  "pom.xml": `<project><build><plugin>\n<artifactId>maven-surefire-plugin</artifactId>\n<configuration><skipTests>false</skipTests></configuration>\n</plugin></build></project>\n`,
  "build.gradle": `test {\n  ignoreFailures = false // strict\n  exclude '**/Slow*'\n}\n`,
  "vitest.config.ts": `const lines = 90;\nexport default defineConfig({ test: { retry: 0, exclude: ["a/**"], coverage: { thresholds: { lines } } } });\n`,
  ".github/workflows/ci.yml": `on: [push]\njobs:\n  test:\n    steps:\n      - run: npm test\n        if: \${{ always() }}\n      - run: |\n          pytest -q tests\n`,
  Makefile: "FLAGS := -race $(MORE)\nMORE = -v\ncheck: lint\n\t@go test $(FLAGS) ./...\nlint:\n\tgo vet ./...\n",
  "__snapshots__/a.test.js.snap": "exports[`adds 1`] = `\n{ total: 1 }\n`;\n",
  "testdata/total.golden.yaml": "total: 1\nitems: [a, b]\n",
  "AGENTS.md": "# Checks\nRun `make check` before a commit.\n\n```sh\nnpm test # all\n```\n",
};

export const TEST_CODE = {
  "cart.test.ts": `import { total } from "./cart";\nvi.mock("./tax", () => ({ rate: 1 }));\nconst make = (n: number) => ({ n });
describe("Cart", () => {\n  beforeEach(() => { reset(); });\n  it("adds", async () => {\n    const cart = make(1);
    expect(await total(cart)).toEqual({ sum: 1 });\n  });\n  it.each([[1, 2]])("doubles %i", (a, b) => {
    if (a) expect(total(a)).toBeCloseTo(b, 2);\n  });\n  it.skip(\`fails\`, () => { expect(() => total()).toThrow("no"); }); // later\n});\n`,
  "test_cart.py": `import pytest\nfrom cart import total\n\n@pytest.fixture\ndef cart():\n    yield [1]\n
@pytest.mark.parametrize("a,b", [(1, 2)])\ndef test_doubles(cart, a, b):\n    """Twice."""\n    c = total(cart, a)\n    assert c == pytest.approx(b)\n
class TestCart:\n    @pytest.mark.skip(reason="later")\n    def test_fails(self):\n        with pytest.raises(ValueError):\n            total(f"{self}")\n`,
  "cart_test.go": `package cart\n\nimport "testing"\n\nfunc TestTotal(t *testing.T) {\n\tcases := []struct{ name string; want int }{\n\t\t{"one", 1},\n\t}
\tfor _, c := range cases {\n\t\tt.Run(c.name, func(t *testing.T) {\n\t\t\tif got := Total(1); got != c.want {\n\t\t\t\tt.Errorf("got %d", got)\n\t\t\t}\n\t\t})\n\t}\n}
\nfunc TestEmpty(t *testing.T) {\n\tt.Skip("later")\n\trequire.Equal(t, 0, Total(0))\n}\n`,
  "CartTest.java": `package shop;\nimport org.junit.jupiter.api.*;\n\nclass CartTest {\n  Cart cart = new Cart();\n  @Test @DisplayName("adds")\n  void adds() {
    int sum = cart.total(1);\n    assertEquals(1, sum);\n  }\n  @ParameterizedTest @CsvSource({"1, 2"})\n  void doubles(int a, int b) { assertThat(cart.total(a)).isEqualTo(b); }
  @Disabled("later") @Test\n  void fails() { assertThrows(Error.class, () -> cart.total(-1)); }\n}\n`,
};
