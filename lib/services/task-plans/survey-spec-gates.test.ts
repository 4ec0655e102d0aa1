import { expect, it } from "vitest";
import { gatesForFile, R1, specOf } from "@/testing/gated-plans";

const check = gatesForFile();
const evidenceOf = async (documents) => (await check("tasks: [{ id: T1, declared_files: [] }]", documents)).at(-1);

const spec = (body, frontmatter?) => ({ "docs/spec.md": specOf(body, frontmatter) });
const quoting = (evidence, status = "buildable") => spec(`| R1 | Roles | ${status} | ${evidence} |`);
const reported = (body, name = "report.md", link = "") => ({
  ...spec(R1, `scope_closed: true\n${link}`),
  [`docs/${name}`]: `# Report\n\n${body}\n`,
});
const numbered = (status) => `| # | Requirement part | Status |\n|---|---|---|\n| 1 | Roles | ${status} |`;
const combined = (body, more = "") => ({
  ...spec(body, `scope_closed: true\ncombined_from: [roles.md, billing]\n${more}`),
  "docs/roles.md": specOf("- R1: Roles exist\n- R2: Guests leave"),
  "billing/requirement-spec.md": specOf("- R1: Refunds work"),
});
const MERGED = "| R1 | Roles | buildable | A.R1, A.R2 |";
const WHOLE = `${MERGED}\n| R2 | Refunds | buildable | billing.R1 |`;
const dropping = (decision) =>
  `${MERGED}\n\n| Source ID | Outcome | Decision ref |\n|-|-|-|\n| B.R1 | dropped | ${decision} |`;
const asYaml = (line) => ({
  "docs/spec.md": `requirements:\n  - id: R1\n    status: exists\n    evidence:\n      - 'models/user.ts:${line} — "User {"'\nscope_closed: true\n`,
});

it.each([
  [
    "it is on line 3",
    quoting('models/user.ts:4 "interface User"', "resolved"),
    quoting('models/user.ts:3 "interface  User"'),
  ],
  ["nor on any other", quoting('models/user.ts:3 "class User"'), quoting("models/user.ts:3")],
  ["past the end", quoting('models/user.ts:30 "User"'), quoting('models/user.ts:1-3 "User"')],
  [
    "The nearest is models/user.ts",
    quoting('model/user.ts:3 "User"'),
    quoting('localhost:3000 "up", http://a.b:80 "up"'),
  ],
  [
    "it is on line 4",
    quoting('`models/user.ts:1` — `"admin" \\| "guest"`'),
    quoting('models/user.ts:4 "role: "admin" | "guest";"'),
  ],
  ["nor on any other", quoting('models/user.ts:1 "from "./di""'), quoting('models/user.ts:1 “import … "./id"”')],
  [
    "it is on line 1",
    quoting('models/user.ts:3 "User", README.md:2 "Shop"'),
    quoting('(see app/(shop)/[id]/page.tsx:1 "Page()")'),
  ],
  ["it is on line 3", asYaml(2), asYaml(3)],
  ["it is on line 3", reported(R1.replace(":3", ":1")), reported(R1)],
  [
    "R2 is in the report, but not in the spec",
    reported(`${R1}\n| R2 | More | missing | |`),
    reported(`${R1}\n\nR2 was left out.`),
  ],
  ["R1 is in the spec, but not in the report", reported("Nothing", "a.md", "derived_from: a.md"), reported("Nothing")],
  [
    "buildable in the spec, but exists in the report",
    reported(numbered("exists")),
    reported(numbered("**Buildable**")),
  ],
  [
    "but conflict in",
    reported("- R1: Roles (conflict)", "a.md", "report: docs/a.md"),
    reported("- **R1** — Roles — buildable"),
  ],
  ["open UNVERIFIED row: R1", quoting("", "UNVERIFIED"), spec("| R1 | Users start UNVERIFIED | buildable | |")],
  ["open UNVERIFIED row: R1", quoting("UNVERIFIED"), quoting("UNVERIFIED (resolved)")],
  [
    "open UNVERIFIED row: R1",
    spec("- R1 Roles exist UNVERIFIED"),
    spec("- R1 Roles exist\n\n```\n| R2 | x | UNVERIFIED |\n```"),
  ],
  [
    "open UNVERIFIED",
    spec(`${R1}\n\n- UNVERIFIED (open): a gate`),
    spec(`${R1}\n\n- UNVERIFIED (resolved): a gate\n- [x] zero open UNVERIFIED`),
  ],
  [
    "has scope_closed: false",
    spec("scope_closed: true", "scope_closed: false"),
    spec(R1, "git_head: abc1234\nscope_closed: true"),
  ],
  [
    "lacks scope_closed: true",
    { "docs/spec.md": R1 },
    { "docs/spec.md": `\uFEFF${specOf(R1).replaceAll("\n", "\r\n")}` },
  ],
  ["cannot be read. The YAML is broken", spec(R1, "scope_closed: [true"), spec(R1)],
  ["loses R1 of billing", combined(MERGED), combined(WHOLE)],
  [
    "loses R1 of billing",
    combined("- R1: Roles exist\n- R2: Guests go"),
    combined("- R1: Roles exist\n- R2: Guests go\n- R3: Refunds work."),
  ],
  ["loses R1 of billing", combined(dropping("—")), combined(dropping("Pat: not now"))],
  ["coverage_pct is 90", combined(WHOLE, "coverage_pct: 90"), combined(WHOLE, "coverage_pct: 100")],
  ["conflict open: R1", combined(WHOLE.replace("buildable", "conflict")), quoting("", "conflict")],
  [
    "conflict open",
    combined(`${WHOLE}\n\n- CONFLICT (open): paging`),
    combined(`${WHOLE}\n\n- CONFLICT (resolved): paging`),
  ],
  [
    "conflict open",
    combined(WHOLE, "cross_scope: { conflicts_resolved: [{ between: [A.R1, B.R1] }] }"),
    combined(WHOLE, "cross_scope: { conflicts_resolved: [{ between: [A.R1, B.R1], decision: The first }] }"),
  ],
])("evidence: %s", async (words, faulty, neighbour) => {
  expect((await evidenceOf(faulty)).misses).toMatchObject([{ message: expect.stringContaining(words) }]);
  expect(await evidenceOf(neighbour)).toMatchObject({ verdict: "pass", misses: [] });
});

it("says what it could not compare", async () => {
  const { notes } = await evidenceOf(
    spec(R1, "scope_closed: true\nderived_from: gone.md\ncombined_from: [a]\ngit_head: 0000000"),
  );
  expect(notes.join(" ")).toMatch(/report gone.md was not found.*source spec a was not found.*written at 0000000/);
});
