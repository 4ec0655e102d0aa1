import type { Parsed } from "../../problem";
import { readCitations } from "../citations";
import { Field, readGuarded } from "../field";
import { combinationOf } from "./combination";
import { rowsOfData, splitSpec } from "./data";
import type { SpecDocument } from "./model";
import { requirementsIn, unverifiedIn } from "./requirements";
import { readRows } from "./rows";

const ABSENT = new Field({ line: 1, value: null }, [], false);

function readDocument(path: string, text: string): SpecDocument {
  const { data, body, bodyLine } = splitSpec(text);
  const get = (key: string, ...others: string[]): Field =>
    data.map((part) => part.get(key, ...others)).find(({ isGiven }) => isGiven) ?? ABSENT;
  const rows = [...rowsOfData(get("requirements")), ...readRows(body, bodyLine)];
  const requirements = requirementsIn(rows);
  const combination = combinationOf(get, rows, requirements);
  const [closed, report] = [get("scope_closed"), get("derived_from", "report", "analyst_report", "source_report")];
  return {
    path,
    scopeClosed: { line: closed.line, text: closed.prose() },
    gitHead: get("git_head").prose() || null,
    derivedFrom: (report.isText && report.text()) || null,
    requirements: requirements.map(({ rows: _, ...requirement }) => requirement),
    unverified: unverifiedIn(rows, requirements),
    citations: rows.flatMap(({ text, line }) =>
      readCitations(text).map((citation) => ({ ...citation, citedAt: line })),
    ),
    isCombined:
      get("kind").prose() === "combined" ||
      get("combined").prose() === "true" ||
      combination.sources.length > 1 ||
      get("combined_from").isGiven,
    combination,
  };
}

/** Reads a requirement spec or an analyst's report. */
export const readSpec = (path: string, text: string): Parsed<SpecDocument> =>
  readGuarded(text, (plain) => readDocument(path, plain));
