import { shortCommit } from "@/lib/formats/ids";
import type { Citation } from "@/lib/formats/task-plan/citations";
import type { TaskPlan } from "@/lib/formats/task-plan/model";
import { requirementKey } from "@/lib/formats/task-plan/references";
import type { Requirement, SpecDocument } from "@/lib/formats/task-plan/spec/model";
import { shorten } from "@/lib/formats/text";
import { checkCombined } from "./combined";
import { type Finding, inFile, inPlan, mend, nearestIs, type Outcome, withHint } from "./outcome";
import { indexOfPaths } from "./paths";
import { citationKey, citationsOf, type PlanCitation, type Survey } from "./survey";

const LONGEST_QUOTE = 120;

interface Fault {
  message: string;
  hint?: string;
  foundAt: number | null;
}

function faultOf(citation: Citation, survey: Survey): Fault | null {
  const { path, line, quote } = citation;
  const check = survey.quotations[citationKey(citation)];
  const subject = `${path}:${line} is quoted as "${shorten(quote, LONGEST_QUOTE)}", but`;
  if (check?.holds) return null;
  if (check) return { message: `${subject} that text `, hint: `${check.cause}.`, foundAt: check.foundAt };
  const paths = indexOfPaths(survey.paths);
  if (paths.isFile(path)) return { message: `${subject} the file cannot be read.`, foundAt: null };
  // Such as localhost:3000.
  if (!/[./]/.test(path)) return null;
  return { message: `${subject} the file does not exist.`, hint: nearestIs(paths.nearest(path)), foundAt: null };
}

function misquotedInPlan(citation: PlanCitation, survey: Survey): Finding[] {
  const fault = faultOf(citation, survey);
  if (!fault) return [];
  const { task, citedAt, at, text, written, path, quote } = citation;
  const value = text.replace(written, () => `${path}:${fault.foundAt} "${quote}"`);
  const mends = fault.foundAt ? [mend(`Cite line ${fault.foundAt}`, { at, value })] : [];
  return [withHint(inPlan(task, citedAt, fault.message, mends), fault.hint)];
}

const misquotedIn = (path: string, citations: SpecDocument["citations"], survey: Survey): Finding[] =>
  citations.flatMap((citation) => {
    const fault = faultOf(citation, survey);
    return fault ? withHint(inFile(path, citation.citedAt, fault.message), fault.hint) : [];
  });

function differences(spec: SpecDocument, report: SpecDocument): Finding[] {
  const byKey = ({ requirements }: SpecDocument): Map<string, Requirement> =>
    new Map(requirements.map((requirement) => [requirementKey(requirement.id), requirement]));
  const [specified, reported] = [byKey(spec), byKey(report)];
  const unmatched = [...specified].flatMap(([key, { id, line, status }]) => {
    const theirs = reported.get(key);
    if (!theirs) return inFile(spec.path, line, `${id} is in the spec, but not in the report ${report.path}.`);
    if (!status || !theirs.status || theirs.status === status) return [];
    const message = `${id} has the status ${status} in the spec, but ${theirs.status} in the report (${report.path}:${theirs.line}).`;
    return inFile(spec.path, line, message);
  });
  const leftOut = [...reported].filter(([key]) => !specified.has(key));
  return [
    ...unmatched,
    ...leftOut.map(([, { id, line }]) => inFile(report.path, line, `${id} is in the report, but not in the spec.`)),
  ];
}

function checkReport(spec: SpecDocument, report: SpecDocument, survey: Survey): Finding[] {
  const shared = new Set(spec.citations.map(citationKey));
  const own = report.citations.filter((citation) => !shared.has(citationKey(citation)));
  return [...misquotedIn(report.path, own, survey), ...differences(spec, report)];
}

function checkSpec(spec: SpecDocument, survey: Survey): Finding[] {
  const { path, scopeClosed, unverified, citations } = spec;
  const scope = scopeClosed.text ? `has scope_closed: ${scopeClosed.text}, and needs` : "lacks";
  return [
    ...(/^true$/i.test(scopeClosed.text)
      ? []
      : [inFile(path, scopeClosed.line, `The spec ${scope} scope_closed: true.`)]),
    ...unverified.map(({ line, text }) => inFile(path, line, `The spec has an open UNVERIFIED row: ${text}.`)),
    ...misquotedIn(path, citations, survey),
    ...(survey.report ? checkReport(spec, survey.report, survey) : []),
    ...(spec.isCombined ? checkCombined(spec, survey) : []),
  ];
}

function notesOn(spec: SpecDocument, { report, sources, commit }: Survey): string[] {
  const { derivedFrom, gitHead, combination, isCombined } = spec;
  const unfound = isCombined ? combination.sources.filter((_, place) => !sources[place]) : [];
  return [
    report
      ? []
      : `${derivedFrom ? `The report ${derivedFrom} was not found` : "No report was found"}, so none was compared with the spec.`,
    unfound.map(({ text }) => `The source spec ${text} was not found, so its requirements were not traced.`),
    gitHead && !isSameCommit(gitHead, commit)
      ? `The spec was written at ${shortCommit(gitHead)}, and is checked at ${shortCommit(commit)}.`
      : [],
  ].flat();
}

/** A plan or a spec may shorten its commit. */
export const isSameCommit = (written: string, commit: string): boolean =>
  written.length >= 4 && commit.startsWith(written.toLowerCase());

export function evidence(plan: TaskPlan, survey: Survey): Outcome {
  const [{ spec, problems }, citations] = [survey, citationsOf(plan)];
  if (!spec && citations.length + problems.length === 0)
    return { skipped: "There is no requirement spec, and the plan quotes no code." };
  return {
    misses: [
      ...problems.map(({ file, line, message }) => inFile(file, line, `${file} cannot be read. ${message}`)),
      ...(spec ? checkSpec(spec, survey) : []),
      ...citations.flatMap((citation) => misquotedInPlan(citation, survey)),
    ],
    notes: spec ? notesOn(spec, survey) : [],
  };
}
