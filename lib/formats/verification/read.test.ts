// biome-ignore-all lint/suspicious/noTemplateCurlyInString: requests name variables in this way
import { describe, expect, it } from "vitest";
import { importScenarios } from "./import-plan";
import { readRequest } from "./read";
import { writeRequest } from "./write";

const APP = 'app: { start: node server.js, ready: "http://127.0.0.1:${PORT}/up" }';

const requestWith = ({ spec = "", required = "", scope = "- Summary: pages it" }) =>
  `# QA REQUEST\n\n## Spec\nLists are paged.\n\n${spec}\n\n## Required Verification\n${required}\n\n## Scope\n${scope}\n`;
const withBlock = (yaml: string) => requestWith({ required: `\`\`\`yaml\n${yaml}\n\`\`\`` });
const withStep = (step: string) =>
  withBlock(`${APP}\nscenarios:\n  - id: one\n    steps:\n      - ${step.replaceAll("\n", "\n        ")}`);

function read(text: string) {
  const parsed = readRequest(text);
  if (!parsed.ok) throw new Error(JSON.stringify(parsed.problems));
  return parsed.value;
}

describe("a request", () => {
  const usual = requestWith({
    spec: "### Expected files\n- src/list.ts\n\n### MUST-NOT-DO\n- db/**",
    required: "- `npm test`",
    scope: "- Changed files:\n  - src/list.ts\n- Summary: pages it",
  });
  const meaning = {
    requirements: "Lists are paged.",
    expectedFiles: ["src/list.ts"],
    mustNotDo: ["db/**"],
    commands: [{ command: "npm test", evidencePath: null }],
    app: null,
    scenarios: [],
    changedFiles: ["src/list.ts"],
    summary: "pages it",
  };

  it.each([
    ["as it usually is", usual],
    ["from Windows", `\uFEFF${usual.replaceAll("\n", "\r\n")}`],
    ["pasted from a chat", usual.replaceAll("# ", "#\u00A0").replace("- db", "• db")],
    ["in lower case", usual.replace(/^#.*/gm, (heading) => heading.toLowerCase())],
    ["with deeper headings", usual.replace(/^#/gm, "##")],
    ["with flat headings", usual.replace(/^###/gm, "##")],
    [
      "with decorated headings",
      usual
        .replace("REQUEST", "REQUEST: paging")
        .replace("## Spec", "## 1. Specification:")
        .replace("Verification", "Verification (optional)"),
    ],
    ["with bold labels", usual.replace(/^### (.*)/gm, "**$1:**").replace(/- (Summary|Changed files):/g, "- **$1**:")],
    ["with plain labels", usual.replace(/^### (.*)/gm, "$1:")],
    ["with paths on the label's line", usual.replace(/^### (.*)\n-/gm, "- $1:").replace(":\n  -", ":")],
    [
      "with all of Spec in a list",
      usual.replace("Lists", "- Requirements: Lists").replace(/^### (.*)\n/gm, "- $1:\n  "),
    ],
    [
      "with headings in Scope",
      usual.replace("- Changed files:\n  ", "### Changed files\n").replace("- Summary: ", "### Summary\n"),
    ],
    ["with the files not indented", usual.replace("\n  - ", "\n- ")],
    ["with the files unlabelled", usual.replace("- Changed files:\n  ", "")],
    [
      "with the prose last",
      usual.replace(/(Lists are paged.)(.*db\/\*\*)/s, "$2\n\n$1").replace(/^### (.*)/gm, "**$1**"),
    ],
    ["with other bullets", usual.replace(/^- (src|db)/gm, "1. [x] $1").replace("- `", "* `")],
    ["with a table", usual.replace("- src/list.ts", "| File | Why |\n| - | - |\n| `src/list.ts` | paging |")],
    [
      "with fenced lists",
      usual.replace("- db/**", "```\ndb/**\n```").replace("- `npm test`", "```sh\n# all\n$ npm test\n```"),
    ],
    ["with a bare command", usual.replace("`npm test`", "npm test")],
    ["with a command in a sentence", usual.replace("`npm test`", "Commands:\n  - Run `npm test` — it must pass")],
    ["with a comment", usual.replace("- db/**", "- db/**\n\n<!--\n- src/**\n-->")],
    ["with a section of notes", `${usual}\n## Notes\n- other.ts`],
  ])("reads the same %s", (_, text) => {
    expect(read(text)).toEqual(meaning);
  });

  it.each([
    ["`a/b.ts` (new) — see `c.ts`", ["a/b.ts"]],
    ["./a/b.ts: the handler", ["a/b.ts"]],
    ["a.ts, `b.ts` and c/", ["a.ts", "b.ts", "c/"]],
    ["**/__tests__/**", ["**/__tests__/**"]],
    ["pkg/__init__.py", ["pkg/__init__.py"]],
    ["**src/a.ts**", ["src/a.ts"]],
    ["[src/a.ts](../src/a.ts)", ["src/a.ts"]],
    ["src/*.{ts,tsx}", ["src/*.{ts,tsx}"]],
    ["docs/user guide.md", ["docs/user guide.md"]],
    ["Makefile", ["Makefile"]],
    ["Do not touch anything under `db/` or package.json.", ["db/", "package.json"]],
    ["No changes to migrations/", ["migrations/"]],
    ["None", []],
  ])("finds the paths of the item %s", (item, paths) => {
    expect(read(requestWith({ spec: `### MUST-NOT-DO\n- ${item}` }))).toMatchObject({ mustNotDo: paths });
  });

  it("keeps a rule in words apart from the paths", () => {
    const rule = "Do not change the public API of `src/list.ts`";
    expect(read(requestWith({ spec: `### MUST-NOT-DO\n- ${rule}` }))).toMatchObject({
      mustNotDo: [],
      proseRules: [rule],
    });
  });

  it.each([
    "- `make a` (evidence: out/a.log)",
    "- `make a` → `out/a.log`",
    "- `make a` -> evidence: out/a.log",
    "- `make a`\n  - Evidence: `out/a.log`",
    "- `make a`\n\n### Evidence paths\n- out/a.log",
    "```yaml\ncommands: [{ run: make a, evidence: out/a.log }]\n```",
  ])("gives a command its evidence path: %s", (required) => {
    expect(read(requestWith({ required })).commands).toEqual([{ command: "make a", evidencePath: "out/a.log" }]);
  });

  it("gives a listed evidence path to the scenario that it names", () => {
    const block = "```yaml\n- { id: one, steps: [{ run: a, expect: { exit: 0 } }] }\n```";
    const request = read(requestWith({ required: `- \`make\`\n- Evidence: out/one.txt\n\n${block}` }));
    expect([request.commands[0].evidencePath, request.scenarios[0].evidencePath]).toEqual([null, "out/one.txt"]);
  });

  it("gives a listed folder to all that have no evidence path", () => {
    const { commands } = read(requestWith({ required: "- `a`\n- `b` → b.log\n- `c`\n- Evidence: qa/" }));
    expect(commands.map(({ evidencePath }) => evidencePath)).toEqual(["qa/", "b.log", "qa/"]);
  });

  it("may have only an application", () => {
    expect(read(withBlock("app: { start: ./serve, ready: /up }"))).toMatchObject({
      app: { start: "./serve", ready: "http://127.0.0.1:${PORT}/up", readyWithinSeconds: 30 },
      scenarios: [],
    });
  });

  it.each([
    [
      "http: POST /a\nexpect: { status: [200, 204] }",
      { call: { method: "POST", path: "/a" }, expect: { status: [200, 204] } },
    ],
    ["http: /a\nexpect: { status: 4xx }", { expect: { status: Array.from({ length: 100 }, (_, at) => 400 + at) } }],
    [
      "http: { method: put, path: /a/${id}, json: { n: 1, s: '1' } }\nexpect: { json: [] }",
      { call: { method: "PUT", path: "/a/${id}", json: { n: 1, s: "1" } } },
    ],
    [
      "http: { url: 'http://localhost:${PORT}/a?b' }\nsave: { id: a.id }",
      { call: { path: "/a?b" }, save: { id: "a.id" } },
    ],
    ["run: true\nexpect: { stdout: 1.10 }", { command: "true", expect: { stdout: "1.10" } }],
    ["playwright: e2e/a.spec.ts", { kind: "playwright", spec: "e2e/a.spec.ts" }],
  ])("reads the step %s", (step, wanted) => {
    expect(read(withStep(step)).scenarios[0].steps).toMatchObject([wanted]);
  });
});

describe("a malformed request", () => {
  const ok = "\nexpect: { status: 200 }";
  const scenario = "- { id: one, steps: [{ run: a, expect: { exit: 0 } }] }";

  it.each([
    [" \n", 1, "is empty"],
    ["x".repeat(500_001), 1, "over the limit"],
    ["## Spec\na\n## Scope", 1, "# QA REQUEST"],
    ["# QA REQUEST\n## Scope", 1, 'no "## Spec"'],
    ["# QA REQUEST\n## Spec\na", 3, 'no "## Scope"'],
    ["# QA REQUEST\n## Spec\n## Scope", 2, "Spec section is empty"],
    ["# QA REQUEST\n## Spec\na\n## Scope\n## Spec", 5, "given twice"],
    [requestWith({ spec: "### MUST-NOT-DOO\n- a" }), 6, 'nearest is "MUST-NOT-DO"'],
    [requestWith({ spec: "```\nopen" }), 6, "never closed"],
    [requestWith({ spec: "```yaml\nscenarios: [{ steps: [] }]\n```" }), 6, "belong under"],
    [requestWith({ spec: "### Expected files\n- ../other/a.ts" }), 7, "lead out"],
    [requestWith({ required: "- Check that `size` is honoured" }), 9, "No machine can check"],
    [requestWith({ required: "- `make` (evidence: ../a.log)" }), 9, "lead out"],
    [requestWith({ required: "- `make` (evidence: /tmp/a.log)" }), 9, "must be relative"],
    [requestWith({ required: "- `a` → a.log\n- `b` → a.log" }), 10, "used twice"],
    [withBlock("scenarios: [a"), 10, "YAML is broken"],
    [requestWith({ required: `- ${"`a`, ".repeat(500)}` }), 9, "longer than 2000"],
    [withBlock("senarios: []"), 10, "nearest is scenarios"],
    [withBlock(`${scenario}\n${scenario}`), 11, '"one" is used twice; the first is on line 10'],
    [withBlock(scenario.replace("steps", "priority: urgent, steps")), 10, "priority must be one of"],
    [withBlock("- { id: one, steps: [{ http: /a, expect: { status: 200 } }] }"), 10, "no app"],
    [withBlock("app: { start: a }"), 10, "app.ready is missing"],
    [withStep("run: a\nexpects: { exit: 0 }"), 15, "nearest is expect"],
    [withStep("run: a"), 14, "nothing that a machine can check"],
    [withStep("Open the page"), 14, "is prose"],
    [withStep(`run: a${ok}`), 15, "cannot be checked after run"],
    [withStep("http: /a\nexpect: { status: fine }"), 15, "must be a status"],
    [withStep("playwright: ../a.spec.ts"), 14, "lead out"],
    ...[
      "http://example.test/a",
      "//example.test",
      "/\\example.test",
      "@example.test/",
      "http://127.0.0.1:1/",
      "http://127.0.0.1:${PORT}@example.test/",
      "http://127.0.0.1:${PORT}1/",
    ].flatMap((address) => [
      [withStep(`http: { path: '${address}' }${ok}`), 14, "only to the application"],
      [withBlock(`app: { start: a, ready: '${address}' }`), 10, "must be on the application"],
    ]),
  ])("gets its line and cause (%#)", (text, line, cause) => {
    expect(readRequest(text)).toEqual({ ok: false, problems: [{ line, message: expect.stringContaining(cause) }] });
  });
});

it("imports a plan's tests as scenarios for a reviewer to judge", () => {
  const tests = [{ test_id: "lists", covers: "AC-1", commands: ["make a\n", "make b"], expected: "Two pages.\n" }];
  const scenarios = importScenarios({ feature: "FEAT-2026-0001", tests }, ["lists"]);
  expect(scenarios).toMatchObject([
    {
      id: "lists-2",
      needsJudging: true,
      expected: "Two pages.",
      steps: [{ command: "make a" }, { command: "make b" }],
    },
  ]);
  expect(read(writeRequest({ ...read(requestWith({})), scenarios })).scenarios).toEqual(scenarios);
});
