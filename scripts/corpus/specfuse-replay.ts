import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { CuratedPayload } from "@/lib/formats/events";
import { logPath, registryPath } from "@/lib/formats/paths";
import { emitEvent } from "@/lib/services/delivery/emit";
import type { Files } from "@/testing/git-repository";
import { openInstallation } from "@/testing/installation";
import { type LoggedEvent, Team } from "@/testing/team";
import { readFolder } from "./read-folder";
import type { Report } from "./report";
import { PASS_START, reallyMergedTree } from "./specfuse-known-answer";
import { loadUpstreamSchemas, STAND_IN_URL, type UpstreamSchemas } from "./specfuse-schemas";

const FEATURE = "FEAT-2026-0007";
const TASK = `${FEATURE}/T04`;
const SOLE_TEST = { feature: "FEAT-2026-9001", testId: "widgets-listing-default-slice-50-count" };
const ORPHAN = { feature: "FEAT-2026-9002", testId: "widgets-metadata-has-last-updated" };
const WHOLE_PASS = ["task_started", "task_completed", "regression_suite_curated"];

interface Replay {
  folder: string;
  report: Report;
  schemas: UpstreamSchemas;
  /** A new workspace on the repositories as they stood when the real pass began. */
  connect(changes?: Files): Promise<Team>;
}

const isFromPassOn = (timestamp: string | undefined): boolean => Date.parse(timestamp ?? "") >= Date.parse(PASS_START);

function orchestrationBeforePass(folder: string): Files {
  const isEarlier = (line: string): boolean => !isFromPassOn(/"timestamp":\s*"([^"]+)"/.exec(line)?.[1]);
  return Object.fromEntries(
    Object.entries(readFolder(join(folder, "orchestration"))).map(([path, bytes]) => {
      const lines = bytes.toString().split(/(?<=\n)/);
      return [path, path.endsWith(".jsonl") ? lines.filter(isEarlier).join("") : bytes];
    }),
  );
}

function realEvents(folder: string, feature: string): LoggedEvent[] {
  const lines = readFileSync(join(folder, "orchestration", logPath(feature)), "utf8").split("\n");
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

/** The events that Winnow wrote, once they are known to be of these types and to pass upstream's schemas. */
function validEvents({ schemas }: Replay, team: Team, types: string[]): LoggedEvent[] {
  const events = team.eventsOf(TASK).filter(({ timestamp }) => isFromPassOn(timestamp));
  assert.deepEqual(
    events.map(({ event_type }) => event_type),
    types,
  );
  events.forEach(schemas.assertEvent);
  return events;
}

async function assertValidPlans({ schemas }: Replay, team: Team, count: number): Promise<void> {
  const { diffs } = await team.pullRequest();
  assert.equal(diffs.length, count, "the number of plans edited");
  for (const { path } of diffs) schemas.assertPlan(team.specs.read(path));
}

async function deliverMergeAndEmit(team: Team): Promise<void> {
  const { state, stateReason, deliveries } = await team.deliver();
  assert.equal(state, "pr_open", stateReason ?? `The pass is ${state}.`);
  await team.merge();
  assert.equal((await emitEvent(team.ctx, { url: deliveries[0]?.url })).status, "emitted");
}

/**
 * Leaves out what the real pass put in its own way: the words of any reason but an open regression's, whose form is
 * fixed, and its count of "consulted" events, which was of log lines read and not of regression events.
 */
function comparable({ payload }: LoggedEvent): object {
  const { curation_pr_url: _, scan_summary, refused_candidates, ...rest } = payload as unknown as CuratedPayload;
  const refused = refused_candidates?.map(({ reason, ...test }) =>
    reason.startsWith("open ") ? { ...test, reason } : test,
  );
  return { ...rest, plansScanned: scan_summary?.plans_scanned, refused: new Set(refused) };
}

async function checkRealPass(replay: Replay): Promise<void> {
  const { folder, report } = replay;
  const team = await replay.connect();
  const logBefore = team.orchestration.read(logPath(FEATURE));
  const real = realEvents(folder, FEATURE).filter((it) => it.correlation_id === TASK && isFromPassOn(it.timestamp));
  const both = (type: string): LoggedEvent[] =>
    [team.eventsOf(TASK), real].map(
      (events) => events.find(({ event_type }) => event_type === type) ?? assert.fail(`There is no ${type}.`),
    );

  await report.check(`specfuse: the replay of ${TASK} merges the same tree as merged.diff`, async () => {
    await team.draft({ task: TASK });
    await deliverMergeAndEmit(team);
    assert.equal(team.specs.head("main^{tree}"), await reallyMergedTree(folder));
  });
  await report.check("specfuse: its task_started and task_completed have the real payloads", () => {
    for (const [ours, theirs] of ["task_started", "task_completed"].map(both)) {
      assert.deepEqual(ours?.payload, theirs?.payload);
    }
  });
  await report.check("specfuse: its curated event has the real scope, tests, features, plan count and refusals", () => {
    const [ours, theirs] = both("regression_suite_curated").map(comparable);
    assert.deepEqual(ours, theirs);
  });
  await report.check("specfuse: the log's earlier bytes are intact, and firing again writes nothing", async () => {
    assert.ok(team.orchestration.read(logPath(FEATURE)).startsWith(logBefore));
    const head = team.orchestration.head();
    assert.equal((await emitEvent(team.ctx, { url: (await team.pullRequest()).url })).status, "already_emitted");
    assert.equal(team.orchestration.head(), head);
  });
  await report.check("specfuse: its three events and its plan pass upstream's schemas", async () => {
    validEvents(replay, team, WHOLE_PASS);
    await assertValidPlans(replay, team, 1);
  });
}

/** The orphan's log, with its real regression resolved. */
function resolvedRegression(folder: string): Files {
  const events = realEvents(folder, ORPHAN.feature);
  const filed = events.find(({ event_type }) => event_type === "qa_regression_filed") ?? assert.fail("None is filed.");
  const payload = {
    implementation_task_correlation_id: filed.payload.implementation_task_correlation_id,
    test_id: ORPHAN.testId,
    filed_event_ts: filed.timestamp,
    resolving_qa_execution_event_ts: PASS_START,
    resolving_commit_sha: "0".repeat(40),
  };
  const resolved = { ...filed, timestamp: PASS_START, event_type: "qa_regression_resolved", payload };
  return { [logPath(ORPHAN.feature)]: [...events, resolved].map((event) => `${JSON.stringify(event)}\n`).join("") };
}

/** What the real pass never wrote: every other kind of edit and event. */
async function checkOtherOutcomes(replay: Replay): Promise<void> {
  const { folder, report } = replay;
  const check = (what: string, run: () => Promise<void>): Promise<void> =>
    report.check(`specfuse: upstream's schemas accept ${what}`, run);

  await check("the plans and events of a dedup with the other survivor, and a retired orphan", async () => {
    const team = await replay.connect(resolvedRegression(folder));
    await team.draft({ task: TASK });
    await team.decide(SOLE_TEST.testId, { decision: "accepted", amendment: { survivor: SOLE_TEST } });
    await deliverMergeAndEmit(team);
    assert.equal(validEvents(replay, team, WHOLE_PASS).at(-1)?.payload.refused_candidates, undefined);
    await assertValidPlans(replay, team, 4);
  });
  await check("the plans and events of a consolidation and a relink", async () => {
    const team = await replay.connect();
    await team.draft({ task: TASK });
    const consolidation = { action: "consolidate", survivor: SOLE_TEST };
    await team.decide(SOLE_TEST.testId, { decision: "accepted", amendment: consolidation });
    await team.decide(ORPHAN.testId, { decision: "accepted", amendment: { action: "relink", covers: "AC-1: Kept." } });
    await deliverMergeAndEmit(team);
    validEvents(replay, team, WHOLE_PASS);
    await assertValidPlans(replay, team, 4);
  });
  await check("the events of an empty pass", async () => {
    const team = await replay.connect();
    await team.draft({ task: TASK });
    await team.decideRest("rejected");
    await team.deliver();
    assert.equal(validEvents(replay, team, ["task_started", "task_completed"]).at(-1)?.payload.empty_curation, true);
  });
  await check("human_escalation for an unreadable registry", async () => {
    const team = await replay.connect({ [registryPath(FEATURE)]: "---\ntask_graph: [\n---\n" });
    await team.draft({ task: TASK });
    assert.equal(validEvents(replay, team, ["human_escalation"])[0]?.payload.reason, "spec_level_blocker");
  });
  await check("human_escalation after three failed attempts", async () => {
    const team = await replay.connect();
    renameSync(team.specs.location, `${team.specs.location}.away`);
    await team.draft({ task: TASK });
    await team.workThroughRetries();
    assert.equal(validEvents(replay, team, ["human_escalation"])[0]?.payload.reason, "spinning_detected");
  });
}

/** Runs passes through the real services, on git repositories made from the corpus in a temporary folder. */
export async function checkReplay(folder: string, report: Report): Promise<void> {
  const schemas = loadUpstreamSchemas(join(folder, "schemas"));
  const [specs, orchestration] = [readFolder(join(folder, "specs-before")), orchestrationBeforePass(folder)];
  const winnow = await openInstallation({ start: PASS_START });
  const connect = (changes: Files = {}): Promise<Team> =>
    Team.connect(winnow, winnow.repository(specs), winnow.repository({ ...orchestration, ...changes }));

  report.note(
    `specfuse: upstream accepts only github.com pull requests, so curation_pr_url, which is the local forge's, is validated as ${STAND_IN_URL}. No other field is changed.`,
  );
  try {
    await checkRealPass({ folder, report, schemas, connect });
    await checkOtherOutcomes({ folder, report, schemas, connect });
  } finally {
    await winnow.close();
  }
}
