import { plural } from "@/lib/formats/text";
import { unique } from "../../collections";
import type { Progress } from "../../dispatch/model";
import { type Culprit, type Fault, MOST_REPAIRS, type Question, type Run } from "./run";

/** What a step came to. */
export type RunEvent =
  | { type: "edited"; agents: string[] }
  | { type: "dispatched"; progress: Progress }
  | { type: "conformed"; isChanged: boolean }
  | { type: "passed" | "finished" | "runnable" }
  | { type: "faulted"; fault: Fault }
  | { type: "unrunnable" | "errored"; reason: string }
  | { type: "asked"; question: Question };

const ask = (run: Run, question: Question): Run => ({ ...run, question, asked: run.asked + 1 });

/** The question of the waves is the run's. */
export const follow = (run: Run, waves: Progress): Run =>
  waves.question ? ask({ ...run, waves }, { kind: "waves", question: waves.question }) : { ...run, waves };

export const end = (run: Run, status: NonNullable<Run["ending"]>["status"], reason: string): Run => ({
  ...run,
  question: null,
  ending: { status, reason },
});

/** A bug that was found outranks the failure that the run ends on. */
export const giveUp = (run: Run, reason: string): Run =>
  end(run, run.bug ? "COMPLETE_PRODUCTION_BUG_EXPOSED" : "VALIDATION_FAILED_AFTER_REPAIR", reason);

export const spend = (run: Run, repair: string, changes: Partial<Run>): Run => ({
  ...run,
  ...changes,
  repairs: [...run.repairs, repair],
});

export function drop(run: Run, culprits: Culprit[], { summary, cause }: Fault, by: string): Run {
  const dropped = [...run.dropped, ...culprits.map(({ fingerprint }) => ({ fingerprint, reason: summary }))];
  return spend(run, `${by} left out ${plural(culprits.length, "item")}, after a ${cause}`, {
    dropped,
    step: "edit",
  });
}

/** Whoever wrote what broke repairs it. Winnow's own repair is to leave its items out. */
function repair(run: Run, fault: Fault): Run {
  const { culprits, cause } = fault;
  const isReviewers = culprits.some(({ author }) => author === "reviewer");
  const fixer = culprits.find(({ agent }) => agent)?.agent ?? (isReviewers ? null : run.grants.at(-1)?.agent);
  if (fixer) return spend(run, `${fixer} was asked to repair a ${cause}`, { fixer, step: "repair" });
  if (isReviewers) return ask(run, { kind: "repair", fault });
  if (run.grants.length > 0 && run.bug) return ask(run, { kind: "authority", fault });
  return culprits.length > 0 ? drop(run, culprits, fault, "Winnow") : giveUp(run, fault.summary);
}

function seekFix(run: Run, fault: Fault): Run {
  const { agent: fixer, file } = run.grants.at(-1) ?? {};
  if (fixer) return spend(run, `${fixer} was asked again to fix ${file}`, { fixer, step: "repair" });
  if (run.rules.mayFixProduction || fault.culprits.length > 0) return ask(run, { kind: "authority", fault });
  return giveUp(run, `${fault.summary} The plan's scope allows no edit of production code.`);
}

export function meetFault(before: Run, fault: Fault): Run {
  const { cause, summary } = fault;
  const run = { ...before, fault, bug: cause === "production bug exposed" ? fault : before.bug };
  if (cause === "pre-existing failure") return giveUp(run, summary);
  if (cause === "unknown" && (!fault.isRetryPlausible || run.hasRetried)) return giveUp(run, summary);
  if (run.repairs.length >= MOST_REPAIRS) return giveUp(run, `${summary} All ${MOST_REPAIRS} repairs are used up.`);
  if (cause === "unknown")
    return spend(run, "Winnow ran the tests again, after a failure of unknown cause", { hasRetried: true });
  return cause === "production bug exposed" ? seekFix(run, fault) : repair(run, fault);
}

/** Both steps push, so edits that nobody has approved are shown first. */
export function beforePush(run: Run, step: "ci" | "finish"): Run {
  const next = { ...run, step };
  return run.isChanged && run.unapproved.length > 0 ? ask(next, { kind: "second_approval" }) : next;
}

function finish(run: Run): Run {
  if (run.isChanged)
    return end(run, "CHANGED_PASS", "The approved change conforms to its approval, and its tests pass.");
  const reason = run.dropped.length > 0 ? "No approved item could be applied safely." : "There was nothing to change.";
  return end(run, "COMPLETE_NO_SAFE_CHANGE", reason);
}

/** A run that has ended, or that waits for an answer, is moved by no event. */
export function advance(run: Run, event: RunEvent): Run {
  if (run.ending || run.question) return run;
  switch (event.type) {
    case "dispatched":
      return follow(run, event.progress);
    case "edited":
      return { ...run, waves: null, step: "conformance", unapproved: unique([...run.unapproved, ...event.agents]) };
    case "conformed": {
      const next = { ...run, isChanged: event.isChanged };
      return run.offServer ? beforePush(next, "ci") : { ...next, step: "validation" };
    }
    case "passed":
      return beforePush({ ...run, fault: null, bug: null }, "finish");
    case "finished":
      return finish(run);
    case "faulted":
      return meetFault(run, event.fault);
    case "unrunnable":
      return beforePush({ ...run, offServer: event.reason }, "ci");
    case "runnable":
      return { ...run, offServer: null, step: "validation" };
    case "asked":
      return ask(run, event.question);
    case "errored":
      return end(run, "COMPLETE_ERROR", event.reason);
  }
}
