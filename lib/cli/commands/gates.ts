import { agentFor } from "@/lib/engines/task-plans/bands";
import type { GateResult, Score } from "@/lib/engines/task-plans/model";
import { shortCommit } from "@/lib/formats/ids";
import type { OpenQuestion } from "@/lib/formats/task-plan/model";
import { plural, printable } from "@/lib/formats/text";
import { checkPlanLocally, type LocalCheck, type LocalCheckInput } from "@/lib/services/task-plans/local-gates";
import { printResult, problemLine } from "../output";
import { skipOptimisingGrammars } from "../short-run";

const TABLES = { default: "the default bands", override: "rubric_bands_override", preset: "the three-band preset" };
const ADJUSTMENTS = { risk: "raised for its risk to", cap: "capped at", override: "overridden to" };

const blocks = ({ isBlocking, answer }: OpenQuestion): boolean => isBlocking && !answer;

function toDocument({ path, plan, commit, isStale, gates, schedule, settings, problems }: LocalCheck): object {
  const { scores, table, waves, unscheduled } = schedule;
  const byTask = <T>(pick: (score: Score) => T): Record<string, T> =>
    Object.fromEntries(Object.entries(scores).map(([id, score]) => [id, pick(score)]));
  return {
    misses: gates.flatMap(({ misses }) => misses.map(({ hint: _, ...miss }) => ({ ...miss, file: miss.file ?? path }))),
    scores: byTask(({ score }) => score),
    waves,
    unscheduled,
    gates: gates.map(({ gate, verdict, reason, notes }) => ({ gate, verdict, reason, notes })),
    sums: byTask(({ terms, sum, adjustment }) => ({ terms, sum, adjustment })),
    agents: byTask(({ score }) => agentFor(score, table)),
    band_table: table.source,
    settings,
    commit,
    plan_head: plan.planHead,
    stale: isStale,
    blocking_questions: plan.openQuestions.filter(blocks).map(({ question }) => question),
    problems,
  };
}

const indented = (depth: number, text: string): string => " ".repeat(depth) + printable(text);

const gateLines = ({ gate, verdict, reason, misses, notes }: GateResult, path: string): string[] => [
  `${verdict.padEnd(8)}${gate}${reason ? `: ${printable(reason)}` : ""}`,
  ...misses.flatMap(({ file, line, message, mends: [mend] }) => [
    indented(2, problemLine({ file: file ?? path, line, message })),
    ...(mend ? [indented(4, `Try: ${mend.label}`)] : []),
  ]),
  ...notes.map((note) => indented(2, `Note: ${note}`)),
];

function scheduleLines({ schedule: { scores, table, waves, unscheduled } }: LocalCheck): string[] {
  const taskLine = (id: string): string => {
    const { terms, sum, score, adjustment } = scores[id] as Score;
    const parts = terms.filter(({ points }) => points > 0).map(({ label, points }) => `${points} (${label})`);
    const adjusted = adjustment ? `, ${ADJUSTMENTS[adjustment]} ${score}` : "";
    return indented(2, `${id}: ${parts.join(" + ")} = ${sum}${adjusted} → ${agentFor(score, table)}`);
  };
  return [
    ...waves.flatMap((ids, index) => [`Wave ${index + 1}`, ...ids.map(taskLine)]),
    ...(unscheduled.length > 0 ? ["In no wave, because of a cycle", ...unscheduled.map(taskLine)] : []),
    `Agents are chosen by ${TABLES[table.source]}.`,
  ];
}

function toLines(check: LocalCheck, missCount: number): string[] {
  const { path, plan, commit, isStale, gates, schedule } = check;
  const head = shortCommit(commit);
  const stale = `The plan was written at ${shortCommit(plan.planHead ?? "")}, so grounding and evidence were checked again at ${head}.`;
  const choice = missCount > 0 ? " Redo the plan, or go on with its misses flagged in the dashboard." : "";
  const verdict = missCount > 0 ? `bounces with ${plural(missCount, "miss", "misses")}` : "passes";
  return [
    ...gates.flatMap((gate) => gateLines(gate, path)),
    "",
    ...scheduleLines(check),
    "",
    ...plan.openQuestions
      .filter(blocks)
      .map(({ line, question }) =>
        problemLine({ file: path, line, message: `A question blocks approval: ${question}` }),
      ),
    ...(isStale ? [printable(stale + choice)] : []),
    `The plan ${verdict} at ${head}: ${plural(plan.tasks.length, "task")} in ${plural(schedule.waves.length, "wave")}.`,
  ];
}

export async function gates(plan: string, options: Omit<LocalCheckInput, "plan"> & { json?: boolean }): Promise<void> {
  skipOptimisingGrammars();
  const check = await checkPlanLocally({ ...options, plan });
  const missCount = check.gates.flatMap(({ misses }) => misses).length;
  printResult(options, toDocument(check), () => toLines(check, missCount));
  for (const problem of check.problems) process.stderr.write(`winnow: ${problemLine(problem)}\n`);
  process.exitCode = missCount > 0 ? 1 : 0;
}
