import type { Check } from "@/lib/engines/audit/runs";
import { ruleOnCommand } from "@/lib/engines/checks/verdict";
import type { Outcome } from "@/lib/engines/verification/machine";
import type { BaselineResult, Issue } from "@/lib/engines/verification/model";
import { commandLineOf } from "@/lib/formats/command-line";
import { plural } from "@/lib/formats/text";
import { readRepositoryFiles } from "../../checks/read-files";
import { discover } from "../../checks/run";
import { openSession, type Session } from "../../checks/session";
import { type Checkout, note, noteAndSave, stopped, type Turn, withEvidence } from "./turn";

interface Duty extends Pick<Check, "stage" | "words" | "folder"> {
  name: string;
  command: string;
  evidencePath: string | null;
  /** Whether the scenarios may need what it leaves in the checkout. */
  mayBuild: boolean;
}

const sessionOf = ({ bench }: Checkout): Promise<Session> => openSession(bench, { keepLog: () => null });
const BUILDING: Check["stage"][] = ["install", "build", "umbrella"];
const plainly = (command: string): string => command.trim().replace(/^(npm|pnpm|yarn) run test$/, "$1 test");

/** The discovered commands, then the request's. One that is both runs once. */
function dutiesOf({ host: { folder = "" }, state: { checks = [], request } }: Turn): Duty[] {
  const asked = [...request.commands];
  const discovered = checks.map((check): Duty => {
    const line = commandLineOf(check.words);
    const command = check.folder ? `cd ${commandLineOf([check.folder])} && ${line}` : line;
    const index = asked.findIndex((other) => check.folder === folder && plainly(other.command) === plainly(line));
    const [same] = index < 0 ? [] : asked.splice(index, 1);
    return {
      ...check,
      name: check.stage,
      command,
      evidencePath: same?.evidencePath ?? null,
      mayBuild: BUILDING.includes(check.stage),
    };
  });
  const required = asked.map(
    (each): Duty => ({
      ...each,
      name: "required",
      mayBuild: true,
      stage: "unit",
      words: ["sh", "-c", each.command],
      folder,
    }),
  );
  return [...discovered, ...required].map((duty, index, all) => {
    const earlier = all.slice(0, index).filter(({ name }) => name === duty.name).length;
    return earlier > 0 ? { ...duty, name: `${duty.name}-${earlier + 1}` } : duty;
  });
}

async function carryOut(
  turn: Turn,
  session: Session,
  { name, command, evidencePath, stage, words, folder }: Duty,
): Promise<BaselineResult> {
  const subject = { id: `baseline-${name}`, evidencePath, command };
  const { result, evidence } = await withEvidence(turn, session, subject, async () => ({
    result: await session.run({ words, folder }),
  }));
  const { verdict, cause } = ruleOnCommand(stage, result);
  return {
    ...{ name, command, round: turn.state.round, hasPassed: verdict === "PASS" },
    summary: cause ?? "It exited with 0.",
    evidence: evidence.map((file) => ({ ...file, of: name })),
  };
}

/** A change could pass its baseline by taking a check away. */
async function lostChecks({ host, state }: Turn, checks: Check[]): Promise<Issue[]> {
  if (!state.base || checks.some(({ stage }) => stage === "umbrella")) return [];
  const before = discover({ files: await readRepositoryFiles({ gitDir: host.gitDir, commit: state.base }) }).checks;
  return before
    .filter(({ stage }) => !["install", "umbrella"].includes(stage) && checks.every((check) => check.stage !== stage))
    .map(({ stage, words }) => ({
      ...{ severity: "LOW", confidence: 90, scenario: null, location: "the baseline" },
      message: `Before the change, ${commandLineOf(words)} was its ${stage} check. Now it has none.`,
    }));
}

/** Once for a cycle, so that no fix can change what it is checked by. Says what was found and must not run. */
async function discoverOnce(turn: Turn, session: Session): Promise<string[]> {
  if (turn.state.checks) return [];
  const { checks, refused = [] } = discover(session, turn.host.setUp);
  note(turn, { checks, issues: [...turn.state.issues, ...(await lostChecks(turn, checks))] });
  return refused
    .filter(({ command }) => dutiesOf(turn).every((duty) => plainly(duty.command) !== plainly(command)))
    .map(({ command, reason }) => `${command} was not run, because ${reason}.`);
}

export async function runBaseline(turn: Turn, checkout: Checkout): Promise<Outcome> {
  const session = await sessionOf(checkout);
  const leftOut = await discoverOnce(turn, session);
  const { round, baseline } = turn.state;
  note(turn, { baseline: baseline.filter((result) => result.round !== round) });
  const duties = dutiesOf(turn);
  const failures: string[] = [];
  for (const duty of duties) {
    const result = await carryOut(turn, session, duty);
    await noteAndSave(turn, { baseline: [...turn.state.baseline, result] });
    if (result.hasPassed) continue;
    failures.push(`${duty.command} failed. ${result.summary}`);
    if (duty.stage === "install") break;
  }
  checkout.isPrepared = true;
  if (failures.length > 0) return stopped("baseline", failures.join(" "));
  const ran =
    duties.length > 0 ? `${plural(duties.length, "command")} passed.` : "There is no build, test or lint to run.";
  return { type: "done", isSkipped: duties.length === 0, summary: [ran, ...leftOut].join(" ") };
}

/** A cycle that goes on after an interruption has a new checkout, which lacks what the baseline installed and built. */
export async function prepare(turn: Turn, checkout: Checkout): Promise<void> {
  if (checkout.isPrepared) return;
  const session = await sessionOf(checkout);
  const duties = dutiesOf(turn).filter((duty) => duty.mayBuild);
  for (const { words, folder } of duties) await session.run({ words, folder });
  checkout.isPrepared = true;
}
