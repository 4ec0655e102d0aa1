import type { Field } from "../task-plan/field";
import type { Action, Expectation, HttpCall, Step } from "./model";
import { pathOnApplication, whyNotInside } from "./places";

/** A field's value with YAML's own types, which JSON needs. */
export type Typed = (field: Field) => unknown;

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const CHECKS: Record<Action["kind"], string[]> = {
  http: ["status", "headers", "json", "body"],
  run: ["exit", "stdout", "stderr", "json"],
  playwright: ["exit", "stdout", "stderr"],
};
const KINDS = ["http", "run", "playwright"] as const;

export const required = (field: Field): string => field.text() || field.fail(field.isGiven ? "is empty" : "is missing");

export function wholeNumber(field: Field, least: number, most: number): number {
  const number = /^\d+$/.test(field.text()) ? Number(field.text()) : Number.NaN;
  return number >= least && number <= most ? number : field.fail(`must be a whole number from ${least} to ${most}`);
}

function statusesOf(field: Field): number[] {
  const words = new Set(field.texts().flatMap((text) => text.split(/[,|]|\bor\b/).map((word) => word.trim())));
  const statuses = [...words].flatMap((word) => {
    if (/^[1-5]xx$/i.test(word)) return Array.from({ length: 100 }, (_, at) => Number(word[0]) * 100 + at);
    if (/^[1-5]\d\d(?: [A-Za-z ]+)?$/.test(word)) return Number.parseInt(word, 10);
    return field.fail(`must be a status such as 201 or 4xx, or a list of them, not "${word}"`);
  });
  return statuses.length > 0 ? [...new Set(statuses)] : field.fail("is empty");
}

function headersOf(field: Field): Record<string, string> {
  const pairs = field.keys().map((name) => {
    const header = field.get(name);
    if (!HEADER_NAME.test(name)) header.fail("is not the name of a header");
    if (/[\r\n]/.test(header.text())) header.fail("must be on one line");
    return [name, header.text()];
  });
  return Object.fromEntries(pairs);
}

function callOf(http: Field, typed: Typed): HttpCall {
  const written = http.isText ? /^(?:([A-Za-z]+) +)?(.*)$/s.exec(http.text()) : null;
  if (!written) http.refuseOthers("method", "path", "url", "headers", "json", "body");
  const target = written ? http : http.get("path", "url");
  const method = ((written ? written[1] : http.get("method").text()) || "GET").toUpperCase();
  if (!METHODS.includes(method)) http.fail(`has the method ${method}. Use one of ${METHODS.join(", ")}`);
  const path =
    pathOnApplication(written?.[2] ?? required(target)) ??
    target.fail("must be a path such as /orders. Requests go only to the application that the cycle starts");
  if (written) return { method, path, headers: {} };
  const [json, body] = [http.get("json"), http.get("body")];
  if (json.isGiven && body.isGiven) http.fail("has both json and body. Keep one");
  return {
    method,
    path,
    headers: headersOf(http.get("headers")),
    ...(json.isGiven && { json: typed(json) }),
    ...(body.isGiven && (body.isMap ? { json: typed(body) } : { body: body.untrimmed() })),
  };
}

function expectationOf(expect: Field, kind: Action["kind"], typed: Typed): Expectation {
  const misplaced = expect
    .keys()
    .find((key) => !CHECKS[kind].includes(key) && Object.values(CHECKS).flat().includes(key));
  if (misplaced) expect.get(misplaced).fail(`cannot be checked after ${kind}. Use ${CHECKS[kind].join(", ")}`);
  expect.refuseOthers(...CHECKS[kind]);
  const expectation: Expectation = {};
  for (const key of expect.keys()) {
    const field = expect.get(key);
    if (key === "status") expectation.status = statusesOf(field);
    else if (key === "exit") expectation.exit = wholeNumber(field, 0, 255);
    else if (key === "json") expectation.json = typed(field);
    else if (key === "headers" && field.keys().length > 0) expectation.headers = headersOf(field);
    else if (key === "body" || key === "stdout" || key === "stderr")
      expectation[key] = field.untrimmed() || field.fail("is empty, and every text contains the empty one");
  }
  return expectation;
}

function actionOf(step: Field, typed: Typed): Action {
  const [kind, second] = KINDS.filter((each) => step.get(each).isGiven);
  if (!kind) step.fail("needs one of http, run and playwright");
  if (second) step.fail(`has both ${kind} and ${second}. Make them two steps`);
  const field = step.get(kind);
  if (kind === "http") return { kind, call: callOf(field, typed) };
  if (kind === "run") return { kind, command: required(field) };
  if (field.isMap) field.refuseOthers("spec");
  const spec = required(field.isMap ? field.get("spec") : field);
  const reason = spec.startsWith("-") ? "must be a file, not an option" : whyNotInside(spec);
  return reason ? field.fail(reason) : { kind, spec };
}

export function stepOf(step: Field, typed: Typed): Step {
  if (step.isText) step.fail("is prose, which no machine can check. Give it http, run or playwright, and expect");
  step.refuseOthers(...KINDS, "expect", "save", "name", "description");
  const action = actionOf(step, typed);
  const [expect, save] = [step.get("expect"), step.get("save")];
  if (expect.isText) expect.fail(`is prose, which no machine can check. Use ${CHECKS[action.kind].join(", ")}`);
  const names = save.keys().map((name) => {
    if (!/^[A-Za-z_]\w*$/.test(name) || name === "PORT") save.get(name).fail("must be named by a word other than PORT");
    return [name, required(save.get(name))];
  });
  return { ...action, expect: expectationOf(expect, action.kind, typed), save: Object.fromEntries(names) };
}
