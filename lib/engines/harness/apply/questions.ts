import { unique } from "../../collections";
import * as dispatch from "../../dispatch/questions";
import { beforePush, drop, end, follow, giveUp, meetFault, spend } from "./machine";
import type { Answer, Fault, Person, Question, Run, WavesChoice } from "./run";

export function wordingOf(question: Question): string {
  switch (question.kind) {
    case "command":
      return `May Winnow run this command, for this run only? It asks because ${question.reason}. ${question.line}`;
    case "repair":
      return `${question.fault.summary} How should it be repaired?`;
    case "authority":
      return `${question.fault.summary} That points to a bug in production code. May it be fixed in this change?`;
    case "second_approval":
      return "Some edits were written after the approval. Do you approve this diff for pushing?";
    case "waves":
      return dispatch.wordingOf(question.question);
    case "obstacle":
      return question.text;
  }
}

export function choicesOf(question: Question, { rules, waves }: Run): Answer["choice"][] {
  switch (question.kind) {
    case "command":
      return ["confirm", "use_ci"];
    case "repair":
      return question.fault.cause === "conformance mismatch" ? ["edit", "drop"] : ["edit", "drop", "blame_code"];
    case "authority":
      return [
        ...(rules.mayFixProduction ? (["fix_by_agent", "fix_by_hand"] as const) : []),
        ...(question.fault.culprits.length > 0 ? (["blame_test"] as const) : []),
        "refuse",
      ];
    case "second_approval":
      return ["approve", "reject"];
    case "waves":
      return waves ? (dispatch.choicesOf(waves) as WavesChoice[]) : [];
    case "obstacle":
      return ["resume"];
  }
}

/** Why the answer cannot be taken, or null. */
export function objectionTo(run: Run, answer: Answer, by: Person): string | null {
  const { question } = run;
  if (!question || !choicesOf(question, run).includes(answer.choice)) return "That does not answer the question.";
  if (answer.choice === "confirm" && question.kind === "command" && answer.line.trim() !== question.line)
    return "That is not the command that would run. Give it exactly as it is shown.";
  if (answer.choice === "approve" && run.unapproved.includes(by.id))
    return "You wrote part of this, and the workspace requires a second person to approve it.";
  if (answer.choice !== "edit" || question.kind !== "repair") return null;
  const own = question.fault.culprits.filter(({ author }) => author === "reviewer").map((one) => one.fingerprint);
  const edited = Object.keys(answer.sources);
  return edited.length > 0 && edited.every((key) => own.includes(key)) ? null : "Edit one of the tests that broke.";
}

/** For an answer with no objection to it. */
export function takeAnswer(asking: Run, answer: Answer, by: Person): Run {
  const run = { ...asking, question: null };
  const fault = run.fault as Fault;
  const byHand = {
    step: "edit",
    unapproved: run.rules.needsTwoPeople ? unique([...run.unapproved, by.id]) : run.unapproved,
  } as const;
  switch (answer.choice) {
    case "confirm":
      return { ...run, confirmed: [...run.confirmed, { line: answer.line.trim(), by: by.name }] };
    case "use_ci":
      return beforePush({ ...run, offServer: `${by.name} chose CI over confirming the command.` }, "ci");
    case "edit":
      return spend(run, `${by.name} edited the test, after a ${fault.cause}`, {
        ...byHand,
        sources: { ...run.sources, ...answer.sources },
      });
    case "drop":
      return drop(
        run,
        fault.culprits.filter(({ author }) => author === "reviewer"),
        fault,
        by.name,
      );
    case "blame_code":
      return meetFault(run, { ...fault, cause: "production bug exposed" });
    case "blame_test":
      return meetFault({ ...run, bug: null }, { ...fault, cause: "test refactor regression" });
    case "fix_by_agent":
      return spend(run, `${answer.agent} was asked to fix ${answer.file}`, {
        grants: [...run.grants, { file: answer.file, agent: answer.agent, by: by.name }],
        ...{ fixer: answer.agent, step: "repair" },
      });
    case "fix_by_hand":
      return spend(run, `${by.name} edited ${answer.file}`, {
        ...byHand,
        grants: [...run.grants, { file: answer.file, agent: null, by: by.name }],
        fixes: { ...run.fixes, [answer.file]: answer.source },
      });
    case "refuse":
      return giveUp(run, `${fault.summary} ${by.name} gave no authority to fix the code.`);
    case "approve":
      return { ...run, unapproved: [], secondApprovers: unique([...run.secondApprovers, by.name]) };
    case "reject": {
      const reason = `${by.name} declined the edits that were written after the approval.`;
      const hasBug = run.grants.length > 0;
      return end(
        { ...run, isChanged: false },
        hasBug ? "COMPLETE_PRODUCTION_BUG_EXPOSED" : "COMPLETE_NO_SAFE_CHANGE",
        reason,
      );
    }
    default:
      if (run.waves?.question) return follow(run, dispatch.takeAnswer(run.waves, answer.choice));
      return run.step === "ci" ? { ...run, step: "validation", offServer: null } : run;
  }
}
