import { tidyPart, tidyPath } from "../reports/names";
import type { TestResult } from "../reports/report";
import { plural, shorten } from "../text";
import { DAY_MS } from "../time";
import { durationOf, markShownBy } from "./durations";
import type { Field, Mapping } from "./mapping";
import { faultAt, type Row, type Table, UnreadableCsv } from "./table";
import { orderShownBy, timeOf } from "./times";

export interface CsvRun {
  name: string;
  commit: string;
  branch: string;
  /** In milliseconds since 1970. The earliest of its rows'. */
  time: number | null;
  results: TestResult[];
}

const MOST_RUNS = 5000;
const LONGEST_LABEL = 200;
const NOTHING = /^(?:|-+|n\/?a|nan|null|none|nil|unknown|\\N)$/i;

const quoted = (text: string): string => `"${shorten(text, 60)}"`;

/** One column is spelled in one way, so a cell that shows the way settles it for those that do not. */
function spellingOf<Way>(
  rows: Row[],
  column: number | undefined,
  shownBy: (text: string) => Way | null | undefined,
  question: string,
): Way | null {
  let unclear: Row | undefined;
  for (const row of column === undefined ? [] : rows) {
    const way = shownBy(row.cells[column ?? -1] ?? "");
    if (way) return way;
    if (way === null) unclear ??= row;
  }
  if (unclear) throw faultAt(unclear.line, `${quoted(unclear.cells[column ?? -1] ?? "")} ${question}`);
  return null;
}

/** In the order in which the file first names them. Any row that cannot be read refuses the whole file. */
export function runsOf({ rows }: Table, mapping: Mapping, now: number): CsvRun[] {
  const { columns, unit } = mapping;
  const order =
    mapping.dateOrder ??
    spellingOf(rows, columns.time, orderShownBy, "could have the day or the month first. Choose the date order.");
  const mark =
    mapping.decimalMark ??
    spellingOf(rows, columns.duration, markShownBy, "could have decimals or thousands. Choose the decimal mark.");
  const meanings = new Map(mapping.outcomes);
  const runs = new Map<string, CsvRun>();

  for (const { line, cells } of rows) {
    const cell = (field: Field): string => cells[columns[field] ?? -1] ?? "";
    /** Null for a cell that holds no value. */
    function read<Value>(field: Field, parse: (text: string) => Value | null, what: string): Value | null {
      const text = cell(field);
      if (NOTHING.test(text)) return null;
      const value = parse(text);
      if (value === null) throw faultAt(line, `${quoted(text)} is not ${what}.`);
      return value;
    }

    const outcome = meanings.get(cell("outcome").toLowerCase());
    if (!outcome) throw faultAt(line, `say what the outcome ${quoted(cell("outcome"))} means.`);
    if (outcome === "ignored") continue;
    const [name, title] = [tidyPart(cell("run")), tidyPart(cell("test"))];
    if (!name || !title) throw faultAt(line, `it names no ${name ? "test" : "run"}.`);
    const run = runs.get(name) ?? { name, commit: "", branch: "", time: null, results: [] };
    if (runs.set(name, run).size > MOST_RUNS)
      throw new UnreadableCsv(`It is over the limit of ${plural(MOST_RUNS, "run")}. Is the run's column right?`);

    const labels = {
      commit: read("commit", (text) => (/^[\da-f]{7,64}$/i.test(text) ? text.toLowerCase() : null), "a commit"),
      branch: tidyPart(cell("branch")),
    };
    if (name.length > LONGEST_LABEL || labels.branch.length > LONGEST_LABEL)
      throw faultAt(line, `a run's name and its branch can have at most ${LONGEST_LABEL} characters.`);
    for (const field of ["commit", "branch"] as const) {
      run[field] ||= labels[field] ?? "";
      if (labels[field] && labels[field] !== run[field])
        throw faultAt(line, `run ${quoted(name)} had the ${field} ${quoted(run[field])} on an earlier line.`);
    }
    const time = read("time", (text) => timeOf(text, order), "a date that Winnow can read, such as 2026-04-24 20:00");
    if (time !== null && time > now + DAY_MS) throw faultAt(line, `${quoted(cell("time"))} is in the future.`);
    if (time !== null) run.time = Math.min(time, run.time ?? time);

    run.results.push({
      file: cell("file") && tidyPart(tidyPath(cell("file"))),
      suite: cell("suite") ? [tidyPart(cell("suite"))] : [],
      title,
      variant: "",
      outcome,
      durationMs: read("duration", (text) => durationOf(text, unit, mark), "a duration"),
      message: ((outcome === "failed" || outcome === "flaky") && cell("message")) || null,
    });
  }
  if (runs.size === 0) throw new UnreadableCsv("Every row is left out, so there is nothing to import.");
  return [...runs.values()];
}
