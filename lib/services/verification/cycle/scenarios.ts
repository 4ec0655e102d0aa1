import { heldToAccount, idsOf, resultsOf } from "@/lib/engines/verification/loop";
import type { Outcome } from "@/lib/engines/verification/machine";
import type { EvidenceFile, ScenarioResult } from "@/lib/engines/verification/model";
import { evidenceOf } from "@/lib/engines/verification/report";
import { plural } from "@/lib/formats/text";
import type { Scenario } from "@/lib/formats/verification/model";
import { runScenario } from "../drive/scenario";
import { NotReadyError, type Stage, withStage } from "../drive/stage";
import { runProbe } from "../probe/run";
import { prepare } from "./baseline";
import { type Checkout, note, noteAndSave, noteEvidence, stopped, type Turn } from "./turn";

const STATUSES: ScenarioResult["status"][] = ["passed", "noted", "failed", "unjudged", "skipped"];

function summaryOf(results: ScenarioResult[]): string {
  const counts = STATUSES.map((status) => [results.filter((result) => result.status === status).length, status]);
  return `${plural(results.length, "scenario")}: ${counts.flatMap((count) => (count[0] ? count.join(" ") : [])).join(", ")}.`;
}

async function runAll(turn: Turn, stage: Stage): Promise<Outcome> {
  const { round, scenarios } = turn.state;
  const isCallers = ({ source }: Scenario): boolean => source === "caller-provided";
  async function runEach(some: Scenario[]): Promise<void> {
    for (const scenario of some) {
      const result = await (scenario.probe ? runProbe(stage, scenario) : runScenario(stage, scenario));
      await noteAndSave(turn, { results: [...turn.state.results, heldToAccount(turn.state, result)] });
    }
  }

  await runEach(scenarios.filter(isCallers));
  const failures = resultsOf(turn.state, round).filter(({ status }) => status === "failed");
  // Probes are derived from these, and mean nothing unless they work.
  if (round === 0 && failures.length > 0)
    return stopped("caller-scenario", `The request's own scenarios failed: ${idsOf(failures)}.`);
  await runEach(
    scenarios.filter((one) => !isCallers(one)).sort((a, b) => "HML".indexOf(a.priority) - "HML".indexOf(b.priority)),
  );
  return { type: "done", summary: summaryOf(resultsOf(turn.state, round)) };
}

/** After an interruption it starts the round's scenarios again: what they left in the application is gone. */
export async function runMatrix(turn: Turn, checkout: Checkout): Promise<Outcome> {
  const { round, request, scenarios, impact, results } = turn.state;
  if (scenarios.length === 0 && !impact?.isInert) {
    const advice =
      `${impact?.reason ?? ""} Under Required Verification, add a scenario, or a command that uses the program.`.trim();
    return stopped("no-scenarios", `The request has no scenario, and only an inert refactor may have none. ${advice}`);
  }
  if (scenarios.length === 0 && !request.app)
    return { type: "done", isSkipped: true, summary: "The change is inert, so it needs no scenario." };
  note(turn, { results: results.filter((result) => result.round !== round) });
  await prepare(turn, checkout);

  const kept: EvidenceFile[] = [];
  async function keepEvidence(file: EvidenceFile, content: Buffer): Promise<void> {
    await turn.host.writeEvidence(file, content);
    kept.push(file);
  }
  try {
    return await withStage(
      checkout.bench,
      { app: request.app, round, keepEvidence, earlier: evidenceOf(turn.state), signal: turn.host.signal },
      (stage) => runAll(turn, stage),
    );
  } catch (error) {
    if (error instanceof NotReadyError) return stopped("not-ready", error.message);
    throw error;
  } finally {
    const claimed = new Set(turn.state.results.flatMap(({ evidence }) => evidence.map(({ path }) => path)));
    noteEvidence(
      turn,
      kept.filter(({ path }) => !claimed.has(path)),
    );
  }
}
