import type { Checked, Parsed } from "@/lib/formats/problem";
import { readProbes } from "@/lib/formats/verification/added";
import type { Scenario, VerificationRequest } from "@/lib/formats/verification/model";
import { readRequest } from "@/lib/formats/verification/read";
import { ServiceError } from "../errors";

export function wellFormed<T>(parsed: Parsed<T>, what: string): T {
  if (parsed.ok) return parsed.value;
  const faults = parsed.problems.map(({ line, message }) => `Line ${line} of ${what}: ${message}`);
  throw new ServiceError("invalid", faults.join(" "));
}

export const requireRequest = (text: string): VerificationRequest => wellFormed(readRequest(text), "the request");

export const requireProbes = (yaml: string, request: VerificationRequest, others: Scenario[]): Scenario[] =>
  wellFormed(readProbes(yaml, request, others), "the probes");

/** The value of a step that the cycle's state allows. */
export function allowed<T>(step: Checked<T>): T {
  if (step.ok) return step.value;
  throw new ServiceError("conflict", step.message);
}
