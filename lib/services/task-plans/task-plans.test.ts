import { expect, test } from "vitest";
import { readTaskPlan } from "@/lib/formats/task-plan/read";
import { openCodeShop, SHOP_TESTS } from "@/testing/code-shop";
import { installationForFile } from "@/testing/installation-for-file";
import { decide, undo } from "../proposals/decide";
import { approvedPlanOf } from "./approved";
import { draftTaskPlan } from "./draft";
import { readUpload } from "./plan-file";
import { steerTaskPlan } from "./steer";

const winnow = await installationForFile();
const PATH = "task-plans/fares.yaml";
const SPEC = {
  name: "spec.md",
  text: `---\nscope_closed: true\n---\n\n${[1, 2, 3].map((n) => `- R${n}: Fares follow rule ${n}\n`).join("")}`,
};

const task = (n, { file = `src/f${n}.js`, after = "" } = {}) => `  - id: T${n}
    title: Rule ${n}
    declared_files: [${file}]
    depends_on: [${after}]
    requirements: [R${n}]
    grounding:
      - { path: ${file}, disposition: exists, evidence: listed }
    facets: { breadth: 1, novelty: mechanical, logic: none, test_surface: update-existing, uncertainty: low, risk: [] }
`;
const covered = (n) =>
  `  - { requirement: R${n}, task: T${n}, disposition: covered-by-existing, covered_by: "${SHOP_TESTS}::a" }\n`;
const planOf = (tasks, { head = "", rest = "" } = {}) =>
  `# Kept as it is.\nrun: { id: fares${head && `, plan_head: "${head}"`} }\ntasks:\n${tasks.join("")}tdd_spec:\n${tasks.map((_, index) => covered(index + 1)).join("")}${rest}`;

async function openPlanning(files = {}) {
  const sources = Object.fromEntries([1, 2, 3].map((n) => [`src/f${n}.js`, `export const f${n} = ${n};\n`]));
  const { team, code } = await openCodeShop(winnow, { a: "." }, { ...sources, ...files });
  const overview = async () => (await team.review()).overview;
  return {
    ...{ team, code, overview },
    async draft(input) {
      team.number = (await draftTaskPlan(team.ctx, input)).number;
      return team.work();
    },
    steer: async (command, ctx = team.ctx) =>
      steerTaskPlan(ctx, team.number, { version: (await overview()).version, ...command }),
    async gateRecords() {
      const where = { workspaceId: team.ctx.workspace.id, action: { startsWith: "gate." } };
      return (await team.ctx.db.activity.findMany({ where, orderBy: { id: "asc" } })).map(({ summary }) => summary);
    },
  };
}
const upload = (text, spec = undefined) => ({ plan: { name: "fares.yaml", text }, spec });
const retitle = (index, value) => ({ type: "edit", edits: [{ at: ["tasks", index, "title"], value }] });
const missesOf = ({ gates }) => gates.flatMap(({ misses }) => misses);

test("what is not a plan, or has no place, is refused with its cause and nothing is stored", async () => {
  const { team } = await openPlanning({ "package.json": "{}\n", "broken.yaml": "run: {}\ntasks:\n  - [\n" });
  const text = planOf([task(1)]);
  const cases = [
    [upload(planOf([task(1), task(1)])), /^fares\.yaml, line 12: .*duplicate/],
    [upload(`${text}# \0`), "line 14: This is not Unicode text."],
    [upload(text, { name: "spec.md", text: "\0" }), "spec.md, line 1"],
    [{ path: "broken.yaml" }, /^broken\.yaml, line \d/],
    [{ path: "absent.yaml" }, "has no absent.yaml on main"],
    [{}, "Upload a plan"],
    [{ ...upload(text), path: "../plan.yaml" }, "inside the repository"],
    [{ ...upload(text), path: "plan.txt" }, ".yaml, .yml or .json"],
    [{ ...upload(text), path: "package.json" }, "is not a task plan"],
    [{ ...upload(text), path: "package.json/plan.yaml" }, "package.json is in the way"],
  ];
  for (const [input, cause] of cases) await expect(draftTaskPlan(team.ctx, input)).rejects.toThrow(cause);
  expect(() => readUpload("old.yaml", Buffer.from("a: 1\nb: é\n", "latin1"))).toThrow("old.yaml, line 2");
  await expect(draftTaskPlan(await winnow.member(team.ctx, "viewer"), upload(text))).rejects.toThrow("reviewer role");
  expect(await team.ctx.db.proposal.count({ where: { workspaceId: team.ctx.workspace.id } })).toBe(0);

  await draftTaskPlan(team.ctx, upload(text));
  await expect(draftTaskPlan(team.ctx, upload(text))).rejects.toThrow("#1 for task-plans/fares.yaml is still open");
});

test("a plan bounces, is mended in place, and is committed with every decision", async () => {
  const { team, code, draft, steer, overview, gateRecords } = await openPlanning();
  const rest =
    "open_questions:\n  - { question: Round up?, proposed_default: Yes please, blocking: true }\n  - Which currency?\n";
  const text = planOf([task(1, { file: "src/f1.jss" }), task(2, { after: "T1" })], { head: code.head(), rest });
  const { items } = await draft(upload(text, SPEC));
  expect(items.map(({ state, refusals }) => [state, refusals[0]?.code])).toEqual([
    ["refused", "coverage"],
    ["undecided", undefined],
    ["suggested", undefined],
    ["refused", "grounding"],
    ["undecided", undefined],
  ]);
  await expect(team.decide("T1: Rule 1", { decision: "accepted" })).rejects.toThrow("T1: Rule 1 is refused");
  await expect(team.decide("The plan as a whole", { decision: "rejected" })).rejects.toThrow("approved or declined");
  await expect(team.decide("Round up?", { decision: "rejected" })).rejects.toThrow("needs an answer");
  await expect(team.decide("Which currency?", { decision: "accepted" })).rejects.toThrow("no default");
  await team.decideRest();
  await expect(team.approve()).rejects.toThrow("bounced with 2 misses");
  await expect(steer({ type: "overrule", reason: "No time" })).rejects.toThrow("bounced twice");
  await expect(approvedPlanOf(team.ctx, team.number)).rejects.toThrow("not approved");

  expect(await steer({ type: "edit", ...missesOf(await overview())[0].mends[0] })).toEqual([items[3].fingerprint]);
  await expect(decide(team.ctx, team.number, { items: [items[3]], decision: "accepted" })).rejects.toThrow("first");
  await expect(steer({ type: "descope", requirement: "R3", reason: " " })).rejects.toThrow("A reason is needed");
  await expect(steer({ type: "descope", requirement: "R7", reason: "Later" })).rejects.toThrow("no requirement R7");
  await steer({ type: "descope", requirement: "R3", reason: "Later, @everyone. Fixes #1\n## Forged" });
  await steer({ type: "answer", question: 1, answer: "Euros" });
  await expect(steer({ type: "score", task: "T2", score: 91, reason: "" })).rejects.toThrow("needs a reason");
  await steer({ type: "score", task: "T2", score: 91, reason: "It is subtle" });
  // It moves the lines of the next task, which is no change to that one.
  expect(await steer({ type: "score", task: "T1", score: 5, reason: "Trivial" })).toEqual([items[3].fingerprint]);
  await expect(steer({ type: "edit", edits: [{ at: ["tasks"], value: 3 }] })).rejects.toThrow("line 3");
  expect(await overview()).toMatchObject({ standing: "passed", bounces: 1, staleness: null, version: 5 });

  expect(await team.deliver()).toMatchObject({
    state: "pr_open",
    branch: expect.stringMatching(/^winnow\/task_plan\//),
  });
  const { body } = await team.pullRequest();
  expect(body).toContain("## Descoped requirements");
  expect(body).not.toMatch(/(?<![`\\])@everyone|Fixes #1|^## Forged/m);
  expect(await team.land()).toMatchObject({ event_type: "task_plan_merged", departures: [] });

  const approved = await approvedPlanOf(team.ctx, team.number);
  expect(code.read(PATH)).toBe(approved.text);
  expect(approved.text).toContain(`# Kept as it is.\nrun: { id: fares`);
  expect(readTaskPlan(approved.text).value.openQuestions.map(({ answer }) => answer)).toEqual(["Yes please", "Euros"]);
  expect(approved).toMatchObject({
    schedule: { waves: [["T1"], ["T2"]], scores: { T2: { score: 91 } } },
    settings: { max_wave_tasks: 3 },
  });
  const records = await gateRecords();
  expect([records[0], records.at(-1)]).toEqual([
    expect.stringContaining("The plan bounced: grounding has 1 miss, coverage has 1 miss"),
    expect.stringContaining("The plan passed its gates"),
  ]);
});

test("a rejected task leaves the plan, and after a second bounce a person may go on with the misses of that time", async () => {
  const limits = { "winnow.config.yaml": 'stacked_pr: "on"\nstacked_pr_loc: 10\n' };
  const { team, draft, steer, overview } = await openPlanning(limits);
  await draft(upload(planOf([task(1), task(2, { after: "T1" }), task(3)]), SPEC));
  await team.decide("T1: Rule 1", { decision: "rejected" });
  expect(missesOf(await overview()).map(({ gate, task }) => [gate, task])).toEqual([
    ["coverage", null],
    ["graph", "T2"],
  ]);
  await steer({ type: "edit", edits: [{ at: ["tasks", 1, "depends_on"], value: [] }] });
  await team.decideRest();

  await steer({ type: "submit", text: (await overview()).text.replace("Rule 3", "Another rule") });
  expect(await overview()).toMatchObject({ standing: "needs_decision", bounces: 2 });
  expect((await team.review()).items.map(({ state }) => state)).toEqual([
    "refused",
    "rejected",
    "accepted",
    "undecided",
  ]);
  await team.decideRest();
  await expect(steer({ type: "overrule", reason: "Later", version: 0 })).rejects.toThrow("changed the plan first");
  await steer({ type: "overrule", reason: "A slip" });
  await undo(team.ctx, team.number);
  await expect(team.approve()).rejects.toThrow("bounced again");
  await steer({ type: "overrule", reason: "R1 is done elsewhere" });
  await team.decide("T3: Another rule", { decision: "rejected" });
  expect(missesOf(await overview()).map(({ isFlagged }) => isFlagged)).toEqual([true, false]);
  await undo(team.ctx, team.number);

  await team.deliver();
  expect((await team.pullRequest()).body).toMatch(
    /Rejected tasks[\s\S]*Flagged misses[\s\S]*Olga Owner\n- Why: R1 is done/,
  );
  const { text, settings } = await approvedPlanOf(team.ctx, team.number);
  expect([text.includes("T1"), settings.stacked_pr_loc]).toEqual([false, 10]);
});

test("two reviewers amend one version at once, and each can undo only their own", async () => {
  const { team, draft, steer, overview } = await openPlanning();
  const text = planOf([task(1), task(2), task(3)]);
  await draft(upload(text, SPEC));
  const other = await winnow.member(team.ctx, "reviewer", "Rae");
  const descope = (requirement) => ({ type: "descope", requirement, reason: "Later", version: 0 });
  await Promise.all([steer(descope("R1")), steer(descope("R2"), other)]);
  await steer({ ...retitle(0, "Mine"), version: 0 });
  await steer({ type: "submit", text: text.replace("Rule 2", "Hers"), version: 0 }, other);
  await expect(steer({ ...retitle(1, "Lost"), version: 0 })).rejects.toThrow(/Rae.* changed the same part/);
  await expect(steer({ type: "submit", text: text.replace("Rule 1", "Lost"), version: 0 })).rejects.toThrow(
    "same part",
  );
  const titles = async () => (await overview()).plan.tasks.map(({ title }) => title);
  expect([await titles(), (await overview()).plan.descoped.length]).toEqual([["Mine", "Hers", "Rule 3"], 2]);

  await undo(team.ctx, team.number);
  expect(await titles()).toEqual(["Rule 1", "Hers", "Rule 3"]);
  await steer(retitle(1, "Mine again"));
  await expect(undo(other, team.number)).rejects.toThrow("Olga Owner changed that part of the plan since");
  await steer({ type: "submit", spec: { ...SPEC, text: `${SPEC.text}- R4: A new rule\n` } });
  expect(missesOf(await overview())).toMatchObject([{ gate: "coverage", file: "spec.md", line: 8 }]);
  await expect(steer(retitle(0, "No"), await winnow.member(team.ctx, "viewer"))).rejects.toThrow("reviewer role");
});

test("commits after plan_head stop a delivery, and a person redoes the plan or goes on", async () => {
  const { team, code, draft, steer, overview } = await openPlanning();
  const text = planOf([task(1), task(2)], { head: code.head().slice(0, 10) });
  await draft(upload(text));
  await team.decideRest();
  await team.approve();
  code.commit({ "src/f1.js": null });
  expect(await team.work()).toMatchObject({
    state: "stale",
    overview: { standing: "stale", bounces: 0, staleness: { changedFiles: 1, needsChoice: true } },
  });
  await expect(team.approve()).rejects.toThrow("Redo the plan, or go on");
  await steer({ type: "staleness", choice: "go_on" });
  expect((await team.deliver()).state).toBe("pr_open");
  code.commit({ "src/f2.js": null });
  await team.watch();
  const { objection } = await team.ctx.db.delivery.findFirst({ where: { workspaceId: team.ctx.workspace.id } });
  expect(objection).toMatch(/^grounding: [^\n]*src\/f2\.js[^\n]*$/);

  await draft({ ...upload(text.replaceAll("f2.js", "f9.js")), path: "again.yaml" });
  expect(missesOf(await overview()).map(({ isDrift }) => isDrift)).toEqual([true, false]);
  await steer({ type: "staleness", choice: "redo" });
  expect(await team.work()).toMatchObject({ state: "declined", stateReason: expect.stringContaining("Redo the plan") });
});

test("a plan in the repository takes in what others commit to it, and never overwrites that unseen", async () => {
  const text = planOf([task(1), task(2)]).replaceAll("\n", "\r\n");
  const { team, code, draft, steer, overview } = await openPlanning({ [PATH]: `\uFEFF${text}` });
  const commit = async (changed) => code.commit({ [PATH]: `\uFEFF${changed}` }) && team.scan();
  await draft({ path: PATH });
  await team.decideRest();
  await team.approve();
  const theirs = text.replace("Rule 2", "Theirs");
  await commit(theirs);
  expect((await team.work()).items.map(({ state }) => state)).toEqual(["kept", "accepted", "undecided"]);

  await steer(retitle(0, "Mine"));
  await team.decideRest();
  await commit(theirs.replace("Rule 1", "Theirs too"));
  await expect(team.approve()).rejects.toThrow("cannot be merged");
  await steer({ type: "submit", text: (await overview()).text });
  await team.deliver();
  await team.land();
  expect(code.read(PATH)).toBe(`\uFEFF${theirs.replace("Rule 1", "Mine")}`);

  await draft({ path: PATH });
  expect(await team.deliver()).toMatchObject({
    state: "emitted",
    deliveries: [],
    stateReason: expect.stringContaining("already has"),
  });
  expect((await approvedPlanOf(team.ctx, team.number)).plan.tasks).toHaveLength(2);
});
