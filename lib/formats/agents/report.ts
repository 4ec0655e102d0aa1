import schema from "@/schemas/agent-report.schema.json";
import { DEEPEST, isTooDeep } from "../nesting";
import { messageOf } from "../problem";
import { validatorFor } from "../schema";
import type { WorkKind } from "./packet";

export interface EditReport {
  summary: string;
  items: { id: string; status: "done" | "skipped"; reason?: string }[];
  files: string[];
  productionBug?: string | null;
}

export interface ClaimedObservation {
  text: string;
  quote?: { file: string; line: number; text: string } | null;
}

export interface ClaimedReview {
  name: "value" | "api-security" | "maintainability";
  status: "PASS" | "BLOCKED" | "NEEDS_CLARIFICATION" | "ERROR" | "NOT_APPLICABLE";
  cause?: string | null;
  observations: ClaimedObservation[];
  sources?: string[];
}

export interface Reports {
  edit: EditReport;
  review: { summary: string; reviews: ClaimedReview[] };
  task: { summary: string; lesson?: string | null; blocked?: string | null };
  security: { summary: string; findings: (ClaimedObservation & { severity: "blocking" | "note" })[] };
  diagnose: { file: string; cause: string; scenario?: string | null; symbol?: string | null; line?: number | null };
  fix: { summary: string; blocked?: string | null };
  probe: { scenarios: object[] };
}

export const MOST_REPORT_BYTES = 1024 * 1024;

export const reportSchemaOf = (kind: WorkKind): object => schema.$defs[kind];
const VALIDATORS = {
  edit: validatorFor(schema.$defs.edit),
  review: validatorFor(schema.$defs.review),
  task: validatorFor(schema.$defs.task),
  security: validatorFor(schema.$defs.security),
  diagnose: validatorFor(schema.$defs.diagnose),
  fix: validatorFor(schema.$defs.fix),
  probe: validatorFor(schema.$defs.probe),
};

/** `clean` is applied to every string, once its escapes are undone. A fault reads on from "its report". */
export function parseReport<Kind extends WorkKind>(
  kind: Kind,
  text: string,
  clean: (text: string) => string,
): { report: Reports[Kind] } | { fault: string } {
  let value: unknown;
  try {
    if (isTooDeep(JSON.parse(text))) return { fault: `is nested more than ${DEEPEST} levels deep` };
    value = JSON.parse(text, (_, each) => (typeof each === "string" ? clean(each) : each));
  } catch (error) {
    return { fault: `is not JSON: ${messageOf(error)}` };
  }
  const violations = VALIDATORS[kind](value).slice(0, 3);
  if (violations.length === 0) return { report: value as Reports[Kind] };
  return { fault: `does not fit the schema: ${violations.map(({ message }) => message).join("; ")}` };
}
