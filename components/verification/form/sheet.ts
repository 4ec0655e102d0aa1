import type { Checked } from "@/lib/formats/problem";
import { readRequest } from "@/lib/formats/verification/read";
import { writeRequest } from "@/lib/formats/verification/write";
import type { RequestSuggestion } from "@/lib/services/verification/view-types";
import { draftOf, NEW_REQUEST, type RequestDraft, requestOf } from "./draft";

/** One request with two faces. The one that is shown is the truth. */
export interface Sheet {
  face: "form" | "markdown";
  draft: RequestDraft;
  text: string;
  /** Nothing was typed since one face was made from the other, so turning it over need rewrite nothing. */
  isInStep: boolean;
  /** It holds what a person wrote, which no suggestion may replace. */
  isOwn: boolean;
  /** What git last filled in. */
  suggested: Filled;
}

type Filled = Pick<RequestDraft, "changedFiles" | "summary" | "start">;

export type Turned = { ok: true; value: Sheet } | { ok: false; message: string; line?: number };

export const NEW_SHEET: Sheet = {
  face: "form",
  draft: NEW_REQUEST,
  text: "",
  isInStep: false,
  isOwn: false,
  suggested: { changedFiles: "", summary: "", start: "" },
};

export const typed = (sheet: Sheet, change: Pick<Sheet, "draft"> | Pick<Sheet, "text">): Sheet => ({
  ...sheet,
  ...change,
  isInStep: false,
  isOwn: true,
});

/** A text that the form cannot read is shown as it is. */
export function sheetOf(text: string): Sheet {
  const read = readRequest(text);
  if (!read.ok) return { ...NEW_SHEET, text, face: "markdown" };
  return { ...NEW_SHEET, text, draft: draftOf(read.value), isInStep: true };
}

export function textOf({ face, draft, text, isInStep }: Sheet): Checked<string> {
  if (face === "markdown" || isInStep) return { ok: true, value: text };
  const request = requestOf(draft);
  return request.ok ? { ok: true, value: writeRequest(request.value) } : request;
}

export function turned(sheet: Sheet): Turned {
  if (sheet.face === "form") {
    const text = textOf(sheet);
    return text.ok ? { ok: true, value: { ...sheet, face: "markdown", text: text.value, isInStep: true } } : text;
  }
  if (sheet.isInStep) return { ok: true, value: { ...sheet, face: "form" } };
  const read = readRequest(sheet.text);
  if (!read.ok) return { ok: false, message: "It cannot be read.", ...read.problems[0] };
  return { ok: true, value: { ...sheet, face: "form", draft: draftOf(read.value), isInStep: true } };
}

/** Fills in only what is empty, or what an earlier suggestion put there. */
export function withSuggestion(sheet: Sheet, { changedFiles, summary, start, request }: RequestSuggestion): Sheet {
  if (request && !sheet.isOwn) return sheetOf(request.text);
  if (sheet.isOwn && (sheet.face === "markdown" || sheet.isInStep)) return sheet;
  const suggested: Filled = { changedFiles: changedFiles.join("\n"), summary, start: start ?? "" };
  if (!sheet.isOwn) return { ...NEW_SHEET, suggested, draft: { ...NEW_REQUEST, ...suggested } };
  const open = Object.entries(suggested).filter(
    ([name]) => sheet.draft[name as keyof Filled] === sheet.suggested[name as keyof Filled],
  );
  return { ...sheet, suggested, draft: { ...sheet.draft, ...Object.fromEntries(open) } };
}
