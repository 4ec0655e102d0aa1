import { fileNameOf } from "@/lib/formats/file-paths";
import type { Anatomy } from "@/lib/formats/test-code/anatomy/model";
import type { Check, Outcome } from "./checks";

const OUTCOMES: Record<Outcome, string> = {
  result: "gives the right result",
  accepts: "is true when it should be",
  refuses: "is false when it should be",
  fails: "fails when it should",
  calls: "makes the calls that it should",
  types: "keeps its types",
};

function errorOf({ assertion }: Check): string | null {
  const [type] = assertion?.expected ?? [];
  const name = type?.kind === "name" || type?.kind === "member" ? type.name : "";
  return /^(?:Err[A-Z]\w*|[A-Z]\w*(?:Error|Exception))$/.test(name) ? name : null;
}

/** The behaviour that a check protects: a unit, and one way in which it can turn out. Many tests can share it. */
export function ruleOf(check: Check, path: string, { test }: Anatomy): string {
  const unit = check.unit ?? test.suite[0]?.trim() ?? fileNameOf(path);
  if (check.outcome !== "fails") return `${unit} ${OUTCOMES[check.outcome]}`;
  if (check.status) return `${unit} answers ${check.status} when it should`;
  const error = errorOf(check);
  return error ? `${unit} fails with ${error} when it should` : `${unit} ${OUTCOMES.fails}`;
}
