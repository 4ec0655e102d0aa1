import type { CommandResult } from "@/lib/adapters/commands/execute";
import { failuresOf } from "@/lib/engines/verification/loop";
import type { ScenarioResult } from "@/lib/engines/verification/model";
import type { DiagnoseWork, FixWork, ProbeWork } from "@/lib/formats/agents/packet";
import type { Reports } from "@/lib/formats/agents/report";
import { commandLineOf } from "@/lib/formats/command-line";
import { type Answer, handOver, type Program } from "../../agents/hand-over";
import { prepare } from "./baseline";
import { type Checkout, noteEvidence, type Turn, withEvidence } from "./turn";

const LOG_TAIL = 20_000;

export async function logOf({ host }: Turn, { evidence }: ScenarioResult): Promise<string> {
  const file = evidence.find(({ mediaType }) => mediaType.startsWith("text/"));
  const content = file && (await host.readEvidence(file));
  return content ? Buffer.from(content).toString().slice(-LOG_TAIL) : "";
}

/** What a diagnosis and a fix are both told. */
export async function briefingOf(turn: Turn): Promise<Omit<DiagnoseWork, "kind">> {
  const { request, changedFiles, fixes } = turn.state;
  const failures = [];
  for (const failure of failuresOf(turn.state))
    failures.push({ scenario: failure.scenario, actual: failure.actual, log: await logOf(turn, failure) });
  const earlier = fixes
    .filter(({ outcome }) => outcome !== "pending")
    .map(({ diagnosis, outcome, reason }) => ({ diagnosis, outcome, reason }));
  return { requirements: request.requirements, changedFiles, failures, earlier };
}

/** Runs an agent command, and keeps what it wrote as evidence. */
export async function ask<Given extends DiagnoseWork | FixWork | ProbeWork>(
  turn: Turn,
  checkout: Checkout,
  program: Program,
  work: Given,
): Promise<Answer<Reports[Given["kind"]]> & { result: CommandResult }> {
  await prepare(turn, checkout);
  const { bench } = checkout;
  const subject = { id: `agent-${work.kind}`, evidencePath: null, command: commandLineOf(program.words) };
  const answer = await withEvidence(turn, bench, subject, () =>
    handOver(bench, program, work, (text) => text.replaceAll("\0", "")),
  );
  noteEvidence(turn, answer.evidence);
  return answer;
}
