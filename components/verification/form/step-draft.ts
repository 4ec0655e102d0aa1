import { messageOf } from "@/lib/formats/problem";
import type { Action, Expectation, Step } from "@/lib/formats/verification/model";
import { statusData } from "@/lib/formats/verification/write";

/** A step as it is typed. It has every kind's fields, so that changing the kind and back loses nothing. */
export interface StepDraft {
  kind: Step["kind"];
  method: string;
  path: string;
  headers: string;
  sends: "json" | "text";
  payload: string;
  command: string;
  spec: string;
  status: string;
  replyHeaders: string;
  replyJson: string;
  replyText: string;
  exit: string;
  stdout: string;
  stderr: string;
  save: string;
}

export const NEW_STEP: StepDraft = {
  kind: "http",
  method: "GET",
  path: "",
  headers: "",
  sends: "json",
  payload: "",
  command: "",
  spec: "",
  status: "",
  replyHeaders: "",
  replyJson: "",
  replyText: "",
  exit: "",
  stdout: "",
  stderr: "",
  save: "",
};

/** What keeps a form from being written as a request. */
export class DraftFault extends Error {}

export const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

const pairLines = (pairs: Record<string, string> = {}): string =>
  Object.entries(pairs)
    .map(([name, value]) => `${name}: ${value}`)
    .join("\n");

const jsonText = (value: unknown): string => JSON.stringify(value) ?? "";

function actionDraft(step: Step): Partial<StepDraft> {
  if (step.kind === "run") return { command: step.command };
  if (step.kind === "playwright") return { spec: step.spec };
  const { method, path, headers, json, body } = step.call;
  const sends = body === undefined ? "json" : "text";
  return { method, path, headers: pairLines(headers), sends, payload: body ?? jsonText(json) };
}

export function draftOfStep(step: Step): StepDraft {
  const { status = [], headers, json, body = "", exit = "", stdout = "", stderr = "" } = step.expect;
  return {
    ...NEW_STEP,
    ...actionDraft(step),
    kind: step.kind,
    status: [statusData(status)].flat().join(", "),
    replyHeaders: pairLines(headers),
    replyJson: jsonText(json),
    replyText: body,
    exit: String(exit),
    stdout,
    stderr,
    save: pairLines(step.save),
  };
}

function readPairs(text: string, field: string): Record<string, string> {
  return Object.fromEntries(
    linesOf(text).map((line) => {
      const [, name, value] = /^([^:\s]+)\s*:\s*(.*)$/.exec(line) ?? [];
      if (!name) throw new DraftFault(`${field} need a name and a colon on each line, and "${line}" has none.`);
      return [name, value ?? ""];
    }),
  );
}

function readJson(text: string, field: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new DraftFault(`${field} is not JSON: ${messageOf(error)}`);
  }
}

export function readWhole(text: string, field: string): number {
  if (!/^\d+$/.test(text.trim())) throw new DraftFault(`${field} must be a whole number, and "${text}" is not.`);
  return Number(text);
}

/** 4xx stands for its whole hundred. */
function readStatus(text: string, place: string): number[] {
  if (!/^[1-5]xx$/i.test(text)) return [readWhole(text, `${place}: a status`)];
  return Array.from({ length: 100 }, (_, index) => Number(text[0]) * 100 + index);
}

function actionOf({ kind, method, path, headers, sends, payload, command, spec }: StepDraft, place: string): Action {
  const given = (text: string, field: string): string => {
    if (!text.trim()) throw new DraftFault(`${place}: give its ${field}.`);
    return text;
  };
  if (kind === "run") return { kind, command: given(command, "command") };
  if (kind === "playwright") return { kind, spec: given(spec, "spec file").trim() };
  const call = { method, path: given(path, "path").trim(), headers: readPairs(headers, `${place}: the headers`) };
  if (sends === "text") return { kind, call: { ...call, body: payload } };
  return { kind, call: payload.trim() ? { ...call, json: readJson(payload, `${place}: the body`) } : call };
}

function expectationOf(draft: StepDraft, place: string): Expectation {
  const { kind, status, replyHeaders, replyJson, replyText, exit, stdout, stderr } = draft;
  const json = replyJson.trim() && { json: readJson(replyJson, `${place}: what the reply's JSON holds`) };
  if (kind !== "http") {
    const code = exit.trim() && { exit: readWhole(exit, `${place}: the exit code`) };
    return { ...code, ...(stdout && { stdout }), ...(stderr && { stderr }), ...json };
  }
  const statuses = status.split(/[\s,]+/).filter(Boolean);
  return {
    ...(statuses.length > 0 && { status: statuses.flatMap((code) => readStatus(code, place)) }),
    ...(replyHeaders.trim() && { headers: readPairs(replyHeaders, `${place}: the reply's headers`) }),
    ...json,
    ...(replyText && { body: replyText }),
  };
}

export const stepOf = (draft: StepDraft, place: string): Step => ({
  ...actionOf(draft, place),
  expect: expectationOf(draft, place),
  save: readPairs(draft.save, `${place}: the saved values`),
});
