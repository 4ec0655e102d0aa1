import { expect, test } from "vitest";
import { readRequest } from "@/lib/formats/verification/read";
import { NEW_REQUEST, NEW_SCENARIO } from "./draft";
import { NEW_SHEET, sheetOf, textOf, turned, typed, withSuggestion } from "./sheet";
import { NEW_STEP } from "./step-draft";

const REQUEST = `# QA REQUEST
<!-- Ask Ada about the limit. -->
## Spec
Exports are paged.

### Expected files
- src/**

### MUST-NOT-DO
- migrations/**
- Do not change the public API

## Required Verification
- \`npm test\` (evidence: \`out/test.txt\`)

\`\`\`yaml
app: { start: npm start, ready: "http://127.0.0.1:\${PORT}/up", ready_within_seconds: 5 }
scenarios:
  - id: export
    steps:
      - http: { method: POST, path: /exports, headers: { x-at: "12:30" }, json: { size: 0, tags: [null] } }
        expect: { status: [2xx, 303], headers: { content-type: json }, json: { size: 0 } }
        save: { export: id }
      - http: { method: PUT, path: /exports, body: "{ broken " }
        expect: { status: 400, body: "not JSON" }
      - run: "node cli.js\\nnode cli.js list"
        expect: { exit: 0, stdout: " 1 export", stderr: warning }
      - playwright: e2e/export.spec.ts
    category: boundary
    needs_judging: true
    expected: It is paged.
    evidence: out/export.txt
\`\`\`

## Scope
- Changed files:
  - src/export.ts
- Summary: adds a page size
`;

const FROM_GIT = { changedFiles: ["a.js", "b.js"], summary: "Add a", start: "npm start", request: null };
const edited = (sheet, change) => typed(sheet, { draft: { ...sheet.draft, ...change } });

test("a request that passes through the form means the same", () => {
  const [read, rewritten] = [readRequest(REQUEST), textOf(edited(sheetOf(REQUEST), {})).value];
  expect(read).toMatchObject({ ok: true });
  expect(rewritten).not.toBe(REQUEST);
  expect(readRequest(rewritten)).toEqual(read);
});

test("turning the sheet over and back rewrites nothing, even if it is no request yet", () => {
  const written = turned(typed(turned(NEW_SHEET).value, { text: REQUEST })).value;
  expect([written.face, written.draft.summary, textOf(written).value]).toEqual(["form", "adds a page size", REQUEST]);
  const begun = edited(NEW_SHEET, { summary: "Half a thought" });
  expect(turned(turned(begun).value).value).toMatchObject({ face: "form", draft: begun.draft });
});

test("Markdown with a fault stays Markdown, and the fault has its line", () => {
  const sheet = sheetOf(REQUEST.replace("### Expected files", "### Expected flies"));
  expect(sheet.face).toBe("markdown");
  expect(turned(sheet)).toEqual({ ok: false, line: 6, message: expect.stringContaining("Expected flies") });
});

test.each([
  [{ path: " " }, "order, step 1: give its path."],
  [{ payload: "{ sku: A1 }" }, "order, step 1: the body is not JSON"],
  [{ status: "200, OK" }, 'a status must be a whole number, and "OK" is not.'],
  [{ headers: "Bearer x" }, '"Bearer x" has none'],
  [{ kind: "run", command: "true", exit: "-1" }, "the exit code must be a whole number"],
])("a step with %j is refused by name", (step, message) => {
  const scenarios = [{ ...NEW_SCENARIO, id: "order", steps: [{ ...NEW_STEP, path: "/orders", ...step }] }];
  expect(turned(edited(NEW_SHEET, { scenarios }))).toEqual({ ok: false, message: expect.stringContaining(message) });
});

test("git fills in only what nobody has typed", () => {
  const sheet = edited(withSuggestion(NEW_SHEET, FROM_GIT), { summary: "Mine", start: "" });
  const other = { ...FROM_GIT, changedFiles: ["c.js"], request: { path: "qa-request.md", text: REQUEST } };
  expect(withSuggestion(sheet, other).draft).toEqual({ ...NEW_REQUEST, summary: "Mine", changedFiles: "c.js" });
  const brought = withSuggestion(NEW_SHEET, other);
  expect(textOf(brought).value).toBe(REQUEST);
  expect(withSuggestion(brought, FROM_GIT).draft).toMatchObject({ scenarios: [], changedFiles: "a.js\nb.js" });
});
