import type { Field } from "../field";
import type { Combination, Remark } from "./model";
import { isBlank, isSettled, remarkOf, type StatedRequirement } from "./requirements";
import { cellOf, type Row } from "./rows";

const SOURCE_REQUIREMENT = /(?<![\w./-])([\w./-]{1,200}?)[.:#/]((?:R|REQ|N?FR|DoD)[#-]?\d+[a-z]?)\b/g;
const OPEN_TAG = /^(?:UNRESOLVED\b|CONFLICT\b|[Oo]pen conflict\b)/;

const mentionsIn = (text: string): Combination["carried"] =>
  [...text.matchAll(SOURCE_REQUIREMENT)].map(([, source = "", id = ""]) => ({ source, id }));

function isDroppedInSilence(row: Row): boolean {
  const outcome = cellOf(row, /^outcome/);
  return outcome !== undefined && (isBlank(outcome) || (/^dropped$/i.test(outcome) && !isSettled([row])));
}

function isOpenConflict(row: Row): boolean {
  if (row.kind === "heading" || row.kind === "prose" || isSettled([row])) return false;
  const isAboutConflicts = /conflict/i.test([row.sections.at(-1), ...row.columns].join());
  return row.cells.some(
    (cell) => OPEN_TAG.test(cell) || (isAboutConflicts && /^(?:status: *)?(?:open|unresolved)(?:$|:)/i.test(cell)),
  );
}

function isUndecided(conflict: Field): boolean {
  if (conflict.isText) return /\b(?:open|unresolved)\b/i.test(conflict.text());
  const state = conflict.get("status", "resolved").prose();
  return isBlank(conflict.get("decision", "resolution").prose()) && !/^(?:resolved|closed|true)$/i.test(state);
}

const remarkOn = (field: Field): Remark => ({ line: field.line, text: field.prose().replaceAll("\n", ", ") });

export function combinationOf(
  get: (key: string, ...others: string[]) => Field,
  rows: Row[],
  requirements: StatedRequirement[],
): Combination {
  const [crossScope, coverage] = [get("cross_scope"), get("coverage_pct")];
  const listed = [get("conflicts"), ...(crossScope.isMap ? [crossScope.get("conflicts_resolved", "conflicts")] : [])];
  const stated = new Set(requirements.flatMap((requirement) => requirement.rows));
  const accounts = [crossScope, get("dropped")].map((field) => field.prose());
  const sourceOf = (source: Field): Remark => ({
    line: source.line,
    text: (source.isMap ? source.get("path", "spec", "name") : source).prose(),
  });
  return {
    sources: get("combined_from", "source_specs", "sources", "combines").items().map(sourceOf),
    carried: [...rows.filter((row) => !isDroppedInSilence(row)).map(({ text }) => text), ...accounts].flatMap(
      mentionsIn,
    ),
    openConflicts: [
      ...requirements
        .filter(
          ({ status, rows: own }) =>
            (/^(?:conflict|unresolved)$/.test(status) || own.some(isOpenConflict)) && !isSettled(own),
        )
        .map(({ id, line }) => ({ line, text: id })),
      ...rows.filter((row) => !stated.has(row) && isOpenConflict(row)).map(remarkOf),
      ...listed.flatMap((list) => list.items().filter(isUndecided).map(remarkOn)),
      ...get("open_conflicts", "conflicts_open")
        .items()
        .map(remarkOn)
        .filter(({ text }) => !/^(?:0|false|none)$/.test(text)),
    ],
    shortfall: Number.parseFloat(coverage.prose()) < 100 ? remarkOn(coverage) : null,
  };
}
