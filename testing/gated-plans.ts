import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { runGates } from "@/lib/engines/task-plans/gates";
import type { GateResult } from "@/lib/engines/task-plans/model";
import { readTaskPlan } from "@/lib/formats/task-plan/read";
import { surveyRepository } from "@/lib/services/task-plans/survey";
import { GitRepository } from "./git-repository";

export const CODE = {
  "README.md": "# Shop\n",
  "models/user.ts": `import { id } from "./id";\n\nexport interface User {\n  role: "admin" | "guest";\n}\n`,
  "models/user.test.ts": `import { greet } from "./user";
describe("greet", () => {
  it("uses the name", () => {
    expect(greet("Pat")).toBe("Hello, Pat");
  });
  it.skip("shouts", () => {});
  // it("whispers", () => {});
  it.each([1, 2])("repeats %i times", () => {});
});
`,
  "app/(shop)/[id]/page.tsx": "export default function Page() {}\n",
  "tests/test_cart.py": "class TestCart:\n    def test_total(self):\n        assert total() == 0\n",
  "cart/cart_test.go": `package cart
func TestTotal(t *testing.T) {
  for _, row := range []struct{ name string }{{"no items"}} {
    t.Run(row.name, func(t *testing.T) { check(t, row) })
  }
}
`,
  "src/lib.rs": "// fn subtracts() {}\n#[test]\nfn adds_two() {}\n",
};

const FACETS = { novelty: "imitate", logic: "none", test_surface: "new-tests", uncertainty: "low", risk: [] };
export const NEW_TEST = { disposition: "new-surface", given_when_then: "Given, when, then", skeleton: "it()" };

interface TaskChanges extends Record<string, unknown> {
  declared_files?: string[];
  facets?: object | null;
}

/** A task that passes every gate, until `changes` say otherwise. */
export function task(id: string, changes: TaskChanges = {}): object {
  const files = changes.declared_files ?? [`new/${id}.ts`];
  return {
    id,
    title: `Task ${id}`,
    declared_files: files,
    depends_on: [],
    requirements: ["R1"],
    grounding: files.map((path) => ({ path, disposition: "new", evidence: "checked" })),
    tdd_spec: [{ ...NEW_TEST }],
    ...changes,
    facets: changes.facets === null ? null : structuredClone({ breadth: files.length, ...FACETS, ...changes.facets }),
  };
}

export const specOf = (body: string, frontmatter = "scope_closed: true"): string =>
  `---\n${frontmatter}\n---\n${body}\n`;
export const R1 = `| R1 | Users have a role | buildable | models/user.ts:3 "export interface User" |`;

/** Checks plans against one real commit of `CODE`. Of the documents, `docs/spec.md` is the spec. */
export function gatesForFile(): (text: string, documents?: Record<string, string>) => Promise<GateResult[]> {
  const folder = mkdtempSync(join(tmpdir(), "winnow-gates-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const ref = { gitDir: join(folder, ".git"), commit: new GitRepository(folder, false).commit(CODE) };
  return async (text, documents = { "docs/spec.md": specOf(R1) }) => {
    const plan = readTaskPlan(text);
    if (!plan.ok) throw new Error(plan.problems[0]?.message);
    const find = async (path: string) => (documents[path] === undefined ? null : { path, text: documents[path] });
    const survey = await surveyRepository(ref, plan.value, await find("docs/spec.md"), { finder: () => find });
    return runGates(plan.value, JSON.parse(JSON.stringify(survey)));
  };
}
