import { expect, it } from "vitest";
import { logPath, registryPath } from "@/lib/formats/paths";
import { anEvent, FILED_AT, ONE, snapshotOf } from "@/testing/builders";
import { tasksOf } from "./tasks";

const registry = `---
novel: true
task_graph:
  - { id: T01, type: implementation }
  - not a task
  - { id: T02, type: qa-curation, depends_on: [T01], assigned_repo: acme/api }
---
`;
const event = (type, task, payload = {}) => anEvent(type, payload, FILED_AT, `${ONE}/${task}`);

it.each([
  [[], { state: "waiting", type: "qa_curation", assignedRepository: "acme/api" }],
  [[event("task_completed", "T01")], { state: "ready" }],
  [
    [event("task_started", "T02"), event("task_created", "T02", { issue: "a/b#1" })],
    { state: "started", issue: "a/b#1" },
  ],
])("reads a task from the registry and the log, case %#", async (log, task) => {
  const { features } = await snapshotOf({ [registryPath(ONE)]: registry, [logPath(ONE)]: log.join("\n") });
  expect(tasksOf(features.get(ONE))).toMatchObject([{ id: `${ONE}/T01` }, task]);
});

it("takes no *-plan.md for a registry, and reports a broken one", async () => {
  expect((await snapshotOf({ [`features/${ONE}-plan.md`]: registry })).features.size).toBe(0);
  const { features } = await snapshotOf({ [registryPath(ONE)]: registry.replace("true", "a: b") });
  expect(features.get(ONE).registryProblem).toMatchObject({ file: registryPath(ONE), line: 2 });
});
