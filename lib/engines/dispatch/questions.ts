import { plural } from "@/lib/formats/text";
import { RISK_FLOOR } from "../task-plans/score";
import { activeUnit, afterFiles, amend, moveOn } from "./machine";
import { CAUSE_LABELS, type Choice, type Finding, type Progress, type Question, type Standing } from "./model";

export const lineOfFinding = ({ text, quote, isVerified }: Finding): string =>
  isVerified && quote ? `${quote.file}:${quote.line}: ${text}` : `Unverified: ${text}`;

export function wordingOf(question: Question): string {
  switch (question.kind) {
    case "budget":
      return `This needs ${plural(question.forecast, "dispatch", "dispatches")}, and the budget is ${question.budget}. Nothing has been handed out.`;
    case "batch":
      return `Paused after wave ${question.wavesDone} of ${question.waves}.`;
    case "stray":
      return `${question.unit} touched ${plural(question.files.length, "file")} that it did not declare.`;
    case "security":
      return `${question.unit} scores ${question.score}${question.score < RISK_FLOOR ? ", but has a risk" : ""}. Should it have a security review?`;
    case "findings":
      return `The security review of ${question.unit} has ${plural(question.findings.length, "blocking finding")}.`;
    case "failed":
      return `${question.unit} failed. ${CAUSE_LABELS[question.setback.cause]}.`;
    case "command":
      return `May Winnow run this test command, for this dispatch only? It asks because ${question.reason}.`;
    case "obstacle":
      return question.text;
  }
}

/** What a person needs besides the wording. */
export function detailsOf(question: Question): string[] {
  if (question.kind === "stray") return question.files;
  if (question.kind === "findings") return question.findings.map(lineOfFinding);
  if (question.kind === "failed") return [question.setback.message];
  return question.kind === "command" ? [question.line] : [];
}

const CHOICES: Record<Question["kind"], Choice[]> = {
  budget: ["exceed"],
  batch: ["resume"],
  stray: ["discard", "keep", "skip"],
  security: ["review", "waive"],
  findings: ["retry", "accept", "skip"],
  failed: ["retry", "skip"],
  command: ["allow", "skip"],
  obstacle: ["resume", "skip"],
};

/** The safest comes first. */
export function choicesOf(progress: Progress): Choice[] {
  const canSkip = progress.rules.canSkip && !!activeUnit(progress);
  return progress.question ? CHOICES[progress.question.kind].filter((choice) => canSkip || choice !== "skip") : [];
}

function retry(progress: Progress, unit: Standing, question: Question): Progress {
  if (question.kind === "findings") {
    const message = question.findings.map(lineOfFinding).join("\n");
    return amend(progress, { phase: "work", tries: 0, setback: { cause: "security", message, logId: null } });
  }
  // When it was the review that broke down, the work stands.
  return unit.phase === "security" ? amend(progress, { setback: null }) : amend(progress, { phase: "work", tries: 0 });
}

export function takeAnswer(asking: Progress, choice: Choice): Progress {
  const { question } = asking;
  if (!question || !choicesOf(asking).includes(choice)) throw new Error(`"${choice}" does not answer the question.`);
  const progress = { ...asking, question: null };
  const unit = activeUnit(progress);
  if (!unit) return moveOn(progress);
  if (choice === "skip") return moveOn(amend(progress, { status: "skipped" }));
  if (choice === "retry") return retry(progress, unit, question);
  switch (question.kind) {
    case "stray":
      return afterFiles(amend(progress, { kept: [...unit.kept, ...(choice === "keep" ? question.files : [])] }), unit);
    case "security":
      return amend(progress, { wantsReview: choice === "review", phase: choice === "review" ? "security" : "commit" });
    case "command":
      return { ...progress, allowed: [...progress.allowed, question.line] };
    default:
      return progress;
  }
}
