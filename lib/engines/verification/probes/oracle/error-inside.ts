import { isRecord } from "@/lib/formats/yaml";
import type { Outcome } from "../model";
import { claimsSuccess, excerpt } from "./outcome";

const ERROR_LINE =
  /^\W{0,4}(?:[\w.-]+: )?(?:\w*error|fatal|failed|failure|invalid|cannot|could not|couldn't|unable to|no such|unknown|not found)\b.*|^.{0,60}\b(?:not found|failed)\.?$/im;

const isFilled = (value: unknown): boolean =>
  typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);

function isErrorField([key, value]: [string, unknown]): boolean {
  if (/^(errors?|err|exception|error_?(message|code))$/i.test(key)) return isFilled(value);
  if (/^(ok|success|succeeded)$/i.test(key)) return value === false;
  if (/^(message|msg|detail)$/i.test(key)) return ERROR_LINE.test(String(value));
  if (!/^(status|result|code|status_?code)$/i.test(key)) return false;
  return (
    /^(error|fail(ed|ure)?|invalid|not.found)$/i.test(String(value)) ||
    (key !== "result" && /^[45]\d\d$/.test(String(value)))
  );
}

/** Each sign of an error, by what makes it the same sign in another reply. */
function signsOf({ reply: { json }, text, stderr, headers }: Outcome): Map<string, string> {
  const fields = isRecord(json) ? Object.entries(json).filter(isErrorField) : [];
  const signs = new Map(fields.map(([key, value]) => [key, `${key}: ${JSON.stringify(value)}`]));
  // A page that shows a form again with its errors rightly answers 200.
  const isPlain = json === undefined && !/<\w/.test(/html/.test(headers["content-type"] ?? "") ? text : "");
  const line = ERROR_LINE.exec(`${stderr}\n${isPlain ? text : ""}`)?.[0];
  return line ? signs.set("line", line) : signs;
}

/** The error that a success carries, unless the good request's outcome has it too. */
export function errorInside(outcome: Outcome, usual: Outcome | null): string | null {
  // A validator that lists errors has done its job.
  if (!claimsSuccess(outcome) || (isRecord(usual?.reply.json) && "valid" in usual.reply.json)) return null;
  const known = usual ? signsOf(usual) : new Map();
  const sign = [...signsOf(outcome)].find(([key]) => !known.has(key));
  return sign ? excerpt(sign[1]) : null;
}
