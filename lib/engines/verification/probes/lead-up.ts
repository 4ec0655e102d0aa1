import type { Step } from "@/lib/formats/verification/model";
import { fillCall, fillText, savedValue, type Values } from "../steps/values";
import { freshValue } from "./fresh";
import { inputsOf } from "./inputs";
import { requestOf, withCall } from "./inputs/calls";
import { type Driven, type Outcome, Untellable } from "./model";

export type DrivenStep = Step & Driven;

export const IDEMPOTENCY_KEY = /idempoten|^(x-)?request-?id$/i;

/** What the steps so far have left for the next. */
export interface LeadUp {
  values: Values;
  /** The new value that stands for each of the caller's, such as the address of a user who was signed up. */
  renamed: Map<string, unknown>;
}

/** A step with its values filled in and made new. */
export interface Attempt extends LeadUp {
  action: Driven;
  token: string;
  /** It holds a value that no earlier run has sent. */
  isNew: boolean;
}

export const NO_LEAD_UP: LeadUp = { values: {}, renamed: new Map() };

function asWord(value: string): string {
  if (/^[\w@%+=:,./-]+$/.test(value)) return value;
  throw new Untellable("A saved value has characters that a shell reads, so the command cannot be varied.");
}

/** The step as it reads after the lead-up. */
export function resolve(step: Driven, { values, renamed }: LeadUp): Driven {
  const known = inputsOf(step).filter(({ value }) => renamed.has(String(value)));
  const action = known.reduce((each, input) => input.put(each, renamed.get(String(input.value))), step);
  if (action.kind === "http") return requestOf(fillCall(action.call, values));
  return { kind: "run", command: fillText(action.command, values, asWord) };
}

/** Makes the inputs with these labels new, and any idempotency key. */
export function attemptOf(step: Driven, leadUp: LeadUp, labels: string[], token: string, serial: number): Attempt {
  const renamed = new Map(leadUp.renamed);
  let action = withCall(resolve(step, leadUp), ({ headers }) => ({
    headers: Object.fromEntries(
      Object.entries(headers).map(([name, value]) => [
        name,
        IDEMPOTENCY_KEY.test(name) ? value.slice(0, -token.length) + token : value,
      ]),
    ),
  }));
  for (const input of inputsOf(action).filter(({ label }) => labels.includes(label))) {
    const value = freshValue(input, token, serial);
    if (typeof input.value === "string") renamed.set(input.value, value);
    action = input.put(action, value);
  }
  const isNew =
    labels.length > 0 || JSON.stringify(resolve(step, leadUp)) !== JSON.stringify(resolve(step, NO_LEAD_UP));
  return { action, token, isNew, renamed, values: leadUp.values };
}

export function after(step: Step, { values, renamed }: LeadUp, { reply }: Outcome): LeadUp {
  const saved = Object.entries(step.save).map(([name, field]) => [name, savedValue(reply, field)] as const);
  return { renamed, values: { ...values, ...Object.fromEntries(saved.filter(([, value]) => value !== undefined)) } };
}

/** A step that expects to be refused is no good request. */
export function isGood(step: Step): step is DrivenStep {
  const { status = [], exit = 0, json } = step.expect;
  const expectsError = status.length === 0 && /"errors?":/.test(JSON.stringify(json) ?? "");
  return step.kind !== "playwright" && exit === 0 && !expectsError && (status[0] ?? 200) < 400;
}
