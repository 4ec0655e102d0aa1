// biome-ignore-all lint/suspicious/noTemplateCurlyInString: requests name variables in this way
import fc from "fast-check";
import { expect, it } from "vitest";
import { CATEGORIES } from "./model";
import { readRequest } from "./read";
import { writeRequest } from "./write";

const PIECES = [
  ...[
    "a",
    "two words",
    " ",
    "\n",
    "\n\n",
    "\t",
    "`",
    "```",
    "~~~",
    "<!--",
    "> ",
    "- ",
    "# ",
    "---",
    "*",
    "|",
    "'",
    '"',
    "\\",
  ],
  ...[
    "## Scope",
    "### MUST-NOT-DO",
    "Expected files: a.ts",
    "Summary:",
    ": ",
    "${x}",
    "null",
    "1.10",
    "é😀",
    "evidence: a.log",
  ],
];
const anyText = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(""));
const prose = anyText.map((text) => text.trim());
const words = prose.filter(Boolean);
const few = (item) => fc.array(item, { maxLength: 2 });
const paths = fc.uniqueArray(
  fc.constantFrom("a.ts", "**/b_*/**", "app/[id]/(x) y.tsx", "none", "Summary", "a`b", "!c/"),
);
const json = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)));
const exactly = (fields) => fc.record(fields, { noNullPrototype: true });

const step = fc.oneof(
  exactly({
    kind: fc.constant("http"),
    call: fc
      .oneof(exactly({ json }), exactly({ body: anyText }))
      .map((content) => ({ method: "POST", path: "/a/${id}?b=c", headers: { "X-Key": "007" }, ...content })),
    expect: exactly({
      json,
      status: fc.constantFrom(
        [201],
        [200, 204],
        Array.from({ length: 100 }, (_, at) => 400 + at),
      ),
    }),
    save: fc.constantFrom({}, { id: "items.0.id" }),
  }),
  exactly({
    kind: fc.constant("run"),
    command: words,
    expect: exactly({ exit: fc.nat(255), stdout: anyText.filter(Boolean) }),
    save: fc.constant({}),
  }),
);
const scenario = exactly({
  source: fc.constantFrom("caller-provided", "self-authored"),
  category: fc.constantFrom(null, ...CATEGORIES),
  actor: prose,
  preconditions: prose,
  steps: fc.array(step, { minLength: 1, maxLength: 2 }),
  expected: words,
  whyNeeded: prose,
  priority: fc.constantFrom("H", "M", "L"),
  needsJudging: fc.boolean(),
});
const withEvidence = (items, folder) =>
  items.map((item, at) => ({ ...item, evidencePath: at ? `${folder}/a (1).log` : null }));
const request = exactly({
  requirements: words,
  expectedFiles: paths,
  mustNotDo: paths,
  commands: few(exactly({ command: words })).map((items) => withEvidence(items, "commands")),
  app: exactly({
    start: words,
    ready: fc.constant("http://127.0.0.1:${PORT}/"),
    readyWithinSeconds: fc.constantFrom(5, 30),
  }),
  scenarios: few(scenario).map((items) =>
    withEvidence(items, "scenarios").map((item, at) => ({ ...item, id: `00${at}` })),
  ),
  changedFiles: paths,
  summary: prose,
});

it("reads back what it wrote, whatever the text looks like", () => {
  fc.assert(
    fc.property(request, (value) => {
      expect(readRequest(writeRequest(value))).toEqual({ ok: true, value });
    }),
    { numRuns: 60 },
  );
});
