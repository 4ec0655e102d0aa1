import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { GitRepository, plainGit } from "@/testing/git-repository";
import { rateMatch, searchTests } from "./choose";
import { gatherAuditFacts } from "./gather";

const folder = mkdtempSync(join(tmpdir(), "winnow-facts-"));
const repository = new GitRepository(join(folder, "shop"), false);
const gitDir = join(repository.location, ".git");
const [CART, TAX, LATER] = [1, 2, 3].map((number) => `.compozy/tasks/shop/task_0${number}.md`);
const task = (name, status) =>
  `---\nstatus: ${status}\ntitle: The ${name}\n---\n## Deliverables\n- \`src/${name}.ts\`\n- \`docs/${name}.md\`\n## Tests\n- [x] Rounds the ${name} to cents\n`;
const test = (name, it = "it") =>
  `import { round } from "./${name}";\n${it}("rounds the ${name}", () => { expect(round(1.005)).toBe(1.01); });\n`;
const gather = (request = {}) =>
  gatherAuditFacts({ gitDir, head: "main", base: null, slugs: "all", baselines: {}, approved: [], ...request });
const commits = {};

beforeAll(() => {
  repository.commit({ "README.md": "Shop" });
  commits.plan = repository.commit({
    [CART]: task("cart", "pending"),
    [TAX]: task("tax", "pending"),
    [LATER]: task("tip", "pending"),
  });
  commits.cart = repository.commit({
    [CART]: task("cart", "done"),
    "src/cart.ts": "1",
    "src/cart.test.ts": test("cart"),
    "docs/cart.md": "Cart",
  });
  commits.tax = repository.commit({ "src/tax.ts": "1", "src/tax.test.ts": test("tax", "it.skip") });
  repository.commit({
    [TAX]: task("tax", "done"),
    ".compozy/tasks/shop/memory/task_02.md": "- Skipped the rounding test.",
  });
});
afterAll(() => rmSync(folder, { recursive: true }));

it("gives each task its baseline, commits, findings and matrix", async () => {
  const { tasks, findings, problems } = await gather();
  expect([findings, problems]).toMatchObject([[{ flag: "RF-1", file: "src/tax.test.ts" }], []]);
  expect(tasks).toMatchObject([
    {
      baseline: { commit: commits.plan, source: "task" },
      commits: [{ commit: commits.cart }],
      findings: [],
      missingDeliverables: [],
      rows: [{ match: { verdict: "covers" } }],
    },
    {
      baseline: { commit: commits.cart, source: "task" },
      commits: [{ commit: commits.tax }],
      findings: [findings[0].fingerprint],
      missingDeliverables: ["docs/tax.md"],
      rows: [{ match: { verdict: "missing", test: { file: "src/tax.test.ts" } } }],
      passages: [{ suggested: "bypass-exploit" }],
    },
    { baseline: { commit: commits.plan, source: "slug" }, commits: [], findings: [], rows: [{ match: null }] },
  ]);
});

it("takes from a range only the tasks that it worked on", async () => {
  const { tasks } = await gather({ base: commits.cart, slugs: "touched" });
  expect(tasks).toMatchObject([{ task: { path: TAX }, baseline: { commit: commits.cart, source: "given" } }]);
});

it("takes a reviewer's baseline, and says when it is not there", async () => {
  const { tasks } = await gather({ baselines: { [CART]: "0123abc", [TAX]: commits.tax } });
  expect(tasks[0].lacks).toEqual(["The repository has no commit called 0123abc, its baseline."]);
  expect(tasks[1]).toMatchObject({ baseline: { commit: commits.tax, source: "given" }, findings: [] });
});

it("names what a shallow clone lacks", async () => {
  plainGit(folder, ["clone", "--bare", "--depth=2", `file://${repository.location}`, "shallow"]);
  const { tasks } = await gather({ gitDir: join(folder, "shallow") });
  expect(tasks.map(({ lacks }) => lacks)).toEqual(Array(3).fill([expect.stringContaining("shallow clone")]));
});

it("refuses a base or a slug that is not there", async () => {
  await expect(gather({ base: "gone" })).rejects.toThrow("no commit called gone");
  await expect(gather({ slugs: ["shoop"] })).rejects.toThrow("The folders with tasks are shop.");
});

it("finds and rates a test for a reviewer", async () => {
  const at = { gitDir, head: repository.head() };
  const [place, ...others] = await searchTests(at, "Rounds cart");
  expect([place.file, others]).toEqual(["src/cart.test.ts", []]);
  const criterion = { text: "Rounds to cents", file: CART, line: 1, section: "tests", ids: [] };
  expect(await rateMatch(at, criterion, place)).toMatchObject({ how: "reviewer", verdict: "covers" });
  await expect(rateMatch(at, criterion, { ...place, title: "gone" })).rejects.toThrow("There is no test");
});

it("leaves a finding in a shared file to the task whose test it is", async () => {
  const shared = new GitRepository(join(folder, "shared"), false);
  const both = (status, it) => ({
    [CART]: `${task("cart", status)}\n\nSee \`shop.test.ts\`.`,
    [TAX]: `${task("tax", status)}\n\nSee \`shop.test.ts\`.`,
    "shop.test.ts": test("cart") + test("tax", it).replace(/^import.*/, ""),
  });
  shared.commit(both("pending", "it"));
  shared.commit(both("done", "it.skip"));
  const { tasks } = await gather({ gitDir: join(shared.location, ".git") });
  expect(tasks.map(({ findings }) => findings.length)).toEqual([0, 1]);
});

it("does not credit a task with another's test of a failure in a shared file", async () => {
  const shared = new GitRepository(join(folder, "ids"), false);
  const citing = (id) => `---\nstatus: done\ntitle: ${id}\n---\n## Tests\n- [x] ${id}\n`;
  shared.commit({ "README.md": "Shop" });
  shared.commit({
    [CART]: citing("UT-001"),
    [TAX]: citing("UT-002"),
    "shop.test.ts": `it("UT-001 adds", () => { expect(add(1)).toBe(1); });
      it("UT-002 refuses text", () => { expect(() => tax("a")).toThrow("no price"); });`,
  });
  const { tasks } = await gather({ gitDir: join(shared.location, ".git") });
  expect(tasks.map(({ testsFailure }) => testsFailure)).toEqual([false, true]);
});
