import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { stringify } from "yaml";
import { packageRoot } from "@/lib/adapters/package-root";
import { encodeText } from "@/lib/formats/text";
import { CODE, R1, specOf, task } from "@/testing/gated-plans";
import { GitRepository, writeFiles } from "@/testing/git-repository";

const folder = mkdtempSync(join(tmpdir(), "winnow-gates-"));
afterAll(() => rmSync(folder, { recursive: true }));
const path = "models/user.ts";
const tasks = [
  task("T1", { declared_files: [path], grounding: [{ path, disposition: "exists" }] }),
  task("T2", { facets: { risk: [{ class: "auth", cite: path }] } }),
];
const repository = new GitRepository(join(folder, "shop"));
const planned = repository.commit({
  ...CODE,
  "plans/plan.yaml": stringify({ run: { spec: "spec.md" }, tasks }),
  "plans/spec.md": specOf(R1),
});
repository.commit({ [path]: null, "models/users.ts": CODE[path], ".claude/orc.config.yaml": "max_wave_tasks: 1" });
writeFiles(folder, {
  "plan.json": encodeText({ text: JSON.stringify({ run: { plan_head: planned }, tasks }), encoding: "utf-16le" }),
  "spec.md": specOf(R1),
  "report.md": R1.replace("buildable", "exists"),
  "broken.yaml": "tasks:\n  - id: T1\n    declared_files: a: b\n",
  "broken.md": "---\na: 1\na: 2\n---\n",
});

const gates = (...args) =>
  spawnSync(process.execPath, [join(packageRoot(), "dist/cli.js"), "gates", "--repo", repository.location, ...args], {
    encoding: "utf8",
    cwd: folder,
  });

it("passes a plan and its linked spec, both in a bare repository", () => {
  const { status, stdout, stderr } = gates("plans/plan.yaml", "--rev", planned, "--json");
  expect([status, stderr]).toEqual([0, ""]);
  const { misses, scores, waves, settings, gates: results } = JSON.parse(stdout);
  expect(settings).toContainEqual({ key: "max_wave_tasks", value: 3, layer: "default" });
  expect({ misses, scores, waves }).toEqual({ misses: [], scores: { T1: 18, T2: 70 }, waves: [["T1", "T2"]] });
  expect(results.map(({ verdict }) => verdict)).toEqual(Array(7).fill("pass"));
});

it("checks a stale plan at HEAD, with HEAD's settings and the report beside its spec", () => {
  const { status, stdout } = gates("plan.json", "--spec", "spec.md", "--json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    stale: true,
    waves: [["T1"], ["T2"]],
    misses: [
      { gate: "grounding", task: "T1", message: expect.stringContaining("The nearest is models/users.ts") },
      { gate: "evidence", task: null, line: 4, message: expect.stringContaining("does not exist") },
      { gate: "evidence", message: expect.stringContaining("but exists in the report") },
    ],
  });
});

it("shows people the mend, the skipped gates, the sums and the staleness", () => {
  const { stdout } = gates("plan.json", "--set", "max_wave_tasks=2");
  expect(stdout).toContain("    Try: Use models/users.ts\nskipped coverage: No requirement spec is linked or given.");
  expect(stdout).toContain("= 18, raised for its risk to 70");
  expect(stdout).toMatch(/checked again.*Redo the plan.*\nThe plan bounces with 1 miss at \w+: 2 tasks in 1 wave/);
});

it.each([
  [["broken.yaml"], /broken.yaml:3: The YAML is broken/],
  [["plan.json", "--spec", "broken.md"], /broken.md:3: The key "a" is given twice/],
  [["plan.json", "--spec", "gone.md"], /gone.md: There is no such file/],
])("exits 2 with one line for %j", (args, cause) => {
  const { status, stdout, stderr } = gates(...args, "--json");
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringMatching(cause)]);
});
