import type { CycleState, Issue } from "@/lib/engines/verification/model";
import type { Reports } from "@/lib/formats/agents/report";
import type { Checked } from "@/lib/formats/problem";
import { readProbes } from "@/lib/formats/verification/added";
import { CATEGORIES, type Scenario } from "@/lib/formats/verification/model";
import { writeBlock } from "@/lib/formats/verification/write";
import type { Answer, Program } from "../../agents/hand-over";
import { ask } from "./agent";
import { markedAsCycle } from "./nesting";
import { note, type Turn } from "./turn";

function probesIn(answer: Answer<Reports["probe"]>, { request, scenarios }: CycleState): Checked<Scenario[]> {
  if (!answer.ok) return { ok: false, message: answer.error };
  if (answer.report.scenarios.length === 0) return { ok: true, value: [] };
  const read = readProbes(JSON.stringify(answer.report.scenarios, null, 1), request, scenarios);
  return read.ok ? read : { ok: false, message: read.problems.map(({ message }) => message).join(" ") };
}

/** The command has a checkout of its own, so nothing that it changes is verified. If it fails, that is only a note. */
export async function askForProbes(turn: Turn, prober: Program): Promise<void> {
  const { request, changedFiles, scenarios, head } = turn.state;
  const work = { requirements: request.requirements, changedFiles, categories: [...CATEGORIES] };
  const example = writeBlock(request);
  const planned = scenarios.map(({ id, category, expected }) => ({ id, category, expected }));
  const answer = await turn.host.withBench(head, (bench) =>
    // Reading code needs no install.
    ask(turn, { bench: markedAsCycle(bench), isPrepared: true }, prober, { kind: "probe", ...work, example, planned }),
  );
  const probes = probesIn(answer, turn.state);
  if (probes.ok) return note(turn, { scenarios: [...scenarios, ...probes.value] });
  const message = `No probe of ${prober.name} was run. ${probes.message}`;
  const issue: Issue = { severity: "LOW", confidence: 100, message, scenario: null, location: prober.name };
  note(turn, { issues: [...turn.state.issues, issue] });
}
