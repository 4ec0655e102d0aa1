import { isCritical, type Priority } from "@/lib/formats/compozy/task";
import { shortCommit } from "@/lib/formats/ids";
import { fullName } from "@/lib/formats/reports/report";
import { placeKey } from "@/lib/formats/test-code/place";
import { uniqueBy } from "../../collections";
import { fingerprint } from "../../fingerprint";
import { FLAG_LABELS } from "../flags/finding";
import type { Bug, JudgedFinding, JudgedTask } from "../judgement";
import type { RanTest } from "../runs";
import { stands } from "./findings";
import { isAmong, type JudgeInput } from "./input";
import { passageBugKey, testsOf } from "./objections";
import { suspectsIn } from "./outcomes";

/** With the paths of the tasks that it concerns. */
export type DraftBug = Omit<Bug, "id" | "reopens"> & { tasks: string[] };

const USUAL = { type: "Functional", status: "pending", flag: null, flakeEvidence: null } as const;

function severityOf(priority: Priority, isFailure: boolean): Bug["severity"] {
  if (!isFailure) return isCritical(priority) ? "Medium" : "Low";
  return priority === "P0" ? "Critical" : priority === "P1" ? "High" : "Medium";
}

function ofFinding(finding: JudgedFinding, head: string): DraftBug {
  const { flag, test, file, line, priority, tasks, before, after, context } = finding;
  return {
    ...{ ...USUAL, flag, priority, tasks, type: "Hygiene" },
    key: `flag-${finding.fingerprint}`,
    title: `${FLAG_LABELS[flag]}: ${test ?? file}`,
    severity: severityOf(priority, finding.verdict === "FAIL"),
    summary: [finding.message, context.length > 0 ? `(${context.join("; ")})` : ""].join(" ").trim(),
    reproduction: `Read ${file}:${line} at ${shortCommit(head)}.${after ? `\n\n${after}` : ""}`,
    expected: before
      ? "The tests check what they did before, or a reviewer waives the change."
      : "Strict tests cover the work.",
    rootCause: before || finding.message,
  };
}

function ofSuspect(test: RanTest, all: JudgedTask[], { history, facts }: JudgeInput): DraftBug {
  const tasks = all.filter(({ rows }) => testsOf(rows).some((place) => placeKey(place) === test.place));
  const priority = tasks.map(({ task }) => task.priority).sort()[0] ?? "P2";
  return {
    ...{ ...USUAL, priority, type: "Hygiene", tasks: tasks.map(({ task }) => task.path) },
    key: `flaky-${fingerprint(test.file, fullName(test))}`,
    title: `Flaky suspect: ${fullName(test)}`,
    severity: severityOf(priority, false),
    status: isAmong(history?.quarantined, test) ? "quarantined" : "flaky-suspect",
    summary: "It both failed and passed on one commit.",
    reproduction: `Run the suite, and then this test alone, at ${shortCommit(facts.head)}.`,
    expected: "It gives the same result each time.",
    rootCause: "Not diagnosed yet.",
    flakeEvidence: `It failed in the suite and passed alone.${test.message ? `\n\n${test.message}` : ""}`,
  };
}

function ofPassages({ task, passages }: JudgedTask): DraftBug[] {
  return passages.flatMap(({ key, line, text, sign, class: chosen, by }) => {
    if (chosen !== "genuine-failure" && chosen !== "bypass-exploit") return [];
    return {
      ...{ ...USUAL, priority: task.priority, tasks: [task.path] },
      key: passageBugKey(key),
      title: `The notes of ${task.name} admit a ${chosen === "bypass-exploit" ? "bypass" : "failure"}`,
      severity: severityOf(task.priority, chosen === "bypass-exploit"),
      summary: `${by} classed a passage of the memory notes as ${chosen}. ${sign}`,
      reproduction: `Read ${task.memory?.path}:${line}.`,
      expected: "What the notes describe is mended, and a test shows it.",
      rootCause: text,
    };
  });
}

function ofReopening({ task, reasons, rows }: JudgedTask, head: string): DraftBug {
  const gaps = rows.filter(({ verdict }) => verdict === "missing" || verdict === "weak");
  return {
    ...{ ...USUAL, priority: task.priority, tasks: [task.path] },
    key: `task-${fingerprint(task.path)}`,
    title: `Not finished: ${task.title}`,
    severity: severityOf(task.priority, true),
    summary: reasons.join(" "),
    reproduction: `Audit ${task.path} at ${shortCommit(head)}.`,
    expected: gaps.map(({ criterion }) => criterion.text).join("\n") || "The evidence bears out the status completed.",
    rootCause: "It was declared completed without the evidence for that.",
  };
}

export function draftBugs(findings: JudgedFinding[], tasks: JudgedTask[], input: JudgeInput): DraftBug[] {
  const { head } = input.facts;
  const drafts = [
    ...tasks.filter(({ verdict }) => verdict === "REOPEN").map((task) => ofReopening(task, head)),
    ...findings.filter(stands).map((finding) => ofFinding(finding, head)),
    ...suspectsIn(input.runs).map((test) => ofSuspect(test, tasks, input)),
    ...tasks.flatMap(ofPassages),
  ];
  return uniqueBy(drafts, ({ key }) => key);
}

/** A bug that the folder already holds keeps its id. It is drafted only while its cause stands, so only `invalid` carries over. */
export function numberBugs(drafts: DraftBug[], tasks: JudgedTask[], { facts, answers }: JudgeInput): Bug[] {
  let last = Math.max(0, ...facts.knownBugs.map(({ id }) => Number(/\d+/.exec(id)?.[0] ?? 0)));
  const reopened = tasks.filter(({ verdict }) => verdict === "REOPEN").map(({ task }) => task.path);
  return drafts.map(({ tasks: concerned, ...draft }) => {
    const known = facts.knownBugs.find(({ key }) => key === draft.key);
    return {
      ...draft,
      id: known?.id ?? `BUG-${String(++last).padStart(3, "0")}`,
      status: answers.bugs[draft.key]?.status ?? (known?.status === "invalid" ? "invalid" : draft.status),
      reopens: concerned.find((path) => reopened.includes(path)) ?? null,
    };
  });
}
