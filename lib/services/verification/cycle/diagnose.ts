import { posix } from "node:path";
import { listPaths } from "@/lib/adapters/git/search";
import { failuresOf } from "@/lib/engines/verification/loop";
import type { Outcome } from "@/lib/engines/verification/machine";
import type { Diagnosis } from "@/lib/engines/verification/model";
import { suspectOf } from "@/lib/engines/verification/suspect";
import { oneLine } from "@/lib/formats/text";
import { ask, briefingOf, logOf } from "./agent";
import { type Checkout, refused, stopped, type Turn } from "./turn";

/** There is a checkout when an agent command diagnoses. */
export async function diagnose(turn: Turn, checkout?: Checkout): Promise<Outcome> {
  const { state, host } = turn;
  const { diagnoser, fixer, gitDir } = host;
  const failures = failuresOf(state);
  const [first] = failures;
  if (!first || !fixer) return stopped("no-fixer", "A fix is due, and nobody was named to make it.");
  const found = (diagnosis: Diagnosis): Outcome => ({
    type: "diagnosed",
    diagnosis,
    fixer: fixer === "person" ? null : fixer.name,
  });
  const all = [...(await listPaths({ gitDir, commit: state.head })), ...Object.keys(state.dirtyFiles)];
  if (!diagnoser || !checkout)
    return found(suspectOf(first, await logOf(turn, first), { all, changed: state.changedFiles }));

  const answer = await ask(turn, checkout, diagnoser, { kind: "diagnose", ...(await briefingOf(turn)) });
  const changed = answer.changes.map(({ path }) => path);
  if (changed.length > 0)
    return refused(
      `A diagnosis only reads, and ${diagnoser.name} changed ${changed.join(", ")}. That was thrown away.`,
    );
  const unusable = (why: string): Outcome => stopped("no-diagnosis", `There is no diagnosis to fix from. ${why}`);
  if (!answer.ok) return unusable(answer.error);

  const { report } = answer;
  const scenario = report.scenario ?? first.scenario.id;
  // One file must have one spelling, or the same failure would not be known again.
  const file = posix.normalize(report.file.replace(`${checkout.bench.repository}/`, ""));
  if (!failures.some((failure) => failure.scenario.id === scenario))
    return unusable(`${diagnoser.name} named the scenario "${scenario}", which did not fail.`);
  if (!all.includes(file)) return unusable(`${diagnoser.name} named "${file}", which is not a file of the repository.`);
  return found({
    scenario,
    file,
    symbol: report.symbol?.trim() || null,
    line: report.line ?? null,
    cause: oneLine(report.cause),
  });
}
