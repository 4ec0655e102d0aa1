import { pathKey, type TestPath } from "@/lib/formats/test-code/model";
import { oneLine, shorten } from "@/lib/formats/text";
import { memoize } from "../collections";
import { checkQuotation, type QuotationForm } from "../task-plans/quotation";
import type { Refusal } from "./proposal";

export interface QuoteClaim {
  kind: "quote";
  file: string;
  line: number;
  text: string;
  form: QuotationForm;
}

/** That this test stays, and does the work of one that goes. */
export interface CoverClaim extends TestPath {
  kind: "cover";
  file: string;
  /** Where it is known, it tells two tests of one name apart. */
  line?: number;
}

/** What an item says about a repository, which git can confirm. */
export type Claim = QuoteClaim | CoverClaim;

export interface CitedFile {
  text: string;
  /** Or why they cannot be told. Read only where a cover is claimed. */
  tests?: (TestPath & { line?: number; isSkipped?: boolean })[] | string;
}

/** What the evidence gate adds to the evidence of an item that fails it. */
export interface Doubted {
  unverified?: Refusal;
}

export const CLAIM_REFUSAL_LABELS: Record<string, string> = {
  wrong_quotation: "The quotation is not at its line",
  unresolved_cover: "The covering test is not found",
};

const LONGEST_QUOTE = 60;
const codeLinesOf = memoize(({ text }: CitedFile): string[] => text.split(/\r?\n/));
// Markdown also ends a line at a lone carriage return.
const proseLinesOf = memoize(({ text }: CitedFile): string[] => text.split(/\r\n?|\n/));

function faultOfQuote({ line, text, form }: QuoteClaim, file: CitedFile): string | null {
  const checked = checkQuotation((form === "prose" ? proseLinesOf : codeLinesOf)(file), line, text, form);
  return checked.holds ? null : checked.cause;
}

function faultOfCover(claim: CoverClaim, { tests = [] }: CitedFile): string | null {
  if (typeof tests === "string") return `cannot be looked up: ${tests}`;
  const named = tests.filter((test) => pathKey(test) === pathKey(claim));
  const found = named.find(({ line }) => claim.line === undefined || line === claim.line);
  if (found) return found.isSkipped ? "is skipped" : null;
  return named[0] ? `is on line ${named[0].line}, not ${claim.line}` : "is not in that file";
}

/** `file` is the one that the claim names, or why there is none. */
export function refusalOfClaim(claim: Claim, file: CitedFile | string): Refusal | null {
  const remedy = "Scan to gather the evidence again. If it still does not hold, make the change by hand.";
  const unread = typeof file === "string" ? `cannot be checked: ${file}` : null;
  if (claim.kind === "quote") {
    const fault = typeof file === "string" ? unread : faultOfQuote(claim, file);
    if (!fault) return null;
    const quoted = shorten(oneLine(claim.text), LONGEST_QUOTE);
    return { code: "wrong_quotation", reason: `the text “${quoted}”, quoted from ${claim.file}, ${fault}`, remedy };
  }
  const fault = typeof file === "string" ? unread : faultOfCover(claim, file);
  const reason = `the test said to cover it, “${claim.title}” in ${claim.file}, ${fault}`;
  return fault ? { code: "unresolved_cover", reason, remedy } : null;
}
