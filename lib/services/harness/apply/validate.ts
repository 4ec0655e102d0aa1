import { fingerprint } from "@/lib/engines/fingerprint";
import { faultOf } from "@/lib/engines/harness/apply/cause";
import type { RunEvent } from "@/lib/engines/harness/apply/machine";
import { commandsBlock } from "../../commands/run";
import { commandSettingsOf } from "../../commands/settings";
import type { StoredEdit } from "../../proposals/applied";
import { suspectsOf } from "./change";
import { type Choice, chooseSuites } from "./choose-suites";
import { runOnBase, runOnChange } from "./run-suites";
import type { Work } from "./state";

const NO_RUNNER = "The test runner is not installed. Have the set-up command install it, in Settings → Commands.";

/** The commands that validate the edits, or what stands in their way. Nothing runs that has not been through here. */
export async function clearSuites(work: Work, edits: StoredEdit[]): Promise<Choice | RunEvent> {
  const settings = await commandSettingsOf(work.ctx, work.repository.name);
  work.ledger.triedWith = fingerprint(settings);
  const block = commandsBlock(settings);
  if (block) return { type: "unrunnable", reason: block };
  const choice = await chooseSuites(work, edits, settings);
  if (choice.unknown.length > 0 || choice.suites.length === 0)
    return { type: "unrunnable", reason: `Winnow cannot tell what runs ${choice.unknown[0] ?? "these tests"}.` };
  for (const { line, clearance } of choice.suites) {
    if (clearance.verdict === "never")
      return { type: "errored", reason: `Winnow never runs "${line}", because ${clearance.reason}.` };
    if (clearance.verdict === "confirm" && !work.run.confirmed.some((one) => one.line === line))
      return { type: "asked", question: { kind: "command", line, reason: clearance.reason } };
  }
  return choice;
}

export async function validate(work: Work): Promise<RunEvent> {
  const edits = work.ledger.result;
  const choice = await clearSuites(work, edits);
  if ("type" in choice) return choice;
  const { suites, isWide } = choice;
  const base = await runOnBase(work, suites);
  if (base.verdict === "cannot_run") return { type: "unrunnable", reason: base.failures[0]?.message ?? NO_RUNNER };
  const result = edits.length > 0 ? await runOnChange(work, suites, edits, "With the change") : base;
  if (result.verdict === "passed") return { type: "passed" };
  const { hasRetried } = work.run;
  return { type: "faulted", fault: faultOf({ result, base, suspects: suspectsOf(work), isWide, hasRetried }) };
}
