import { shorten } from "../text";
import { durationOf } from "./durations";
import type { ColumnPreview, Field, Meaning, OutcomeValue, Preview, Unit } from "./mapping";
import type { Table } from "./table";
import { timeOf } from "./times";

const SHOWN_ROWS = 5;
const TRIED_ROWS = 200;
const MOST_OUTCOME_VALUES = 20;
const LONGEST_SHOWN = 100;

/** Tried on a column's name in lower-case words, the surest first. A column goes to the first field that wants it. */
const NAMES: Record<Field, RegExp[]> = {
  outcome: [
    /^(test )?(outcome|verdict|status|result|state)$/,
    /\b(outcome|verdict|status|result|conclusion)$/,
    /^((is|has) )?(pass(ed)?|fail(ed|ure)?|success(ful)?|ok|pass fail)$/,
  ],
  run: [
    /^(ci |test )?(run|cycle|build|pipeline|execution)( ?(id|number|no|nr|name))?$/,
    /\b(run|cycle|build|pipeline|job|session) ?(id|number|no)$/,
  ],
  test: [
    /^(test ?(case)?|case) ?(name|title)?$/,
    /^(full )?(name|title|scenario|method)$/,
    /^(test ?(case)?|case|node) ?id$/,
  ],
  suite: [/^(test ?)?(suite|class|package|module|group) ?(name)?$/],
  file: [/^(test |source |spec )?(file|path) ?(name|path)?$/],
  commit: [/\b(commit|sha|revision)( ?(id|sha|hash))?$/],
  branch: [/\b(branch|ref)( name)?$/],
  duration: [/\b(duration|elapsed|runtime)\b/, /\b(time|ms|seconds|secs)\b/],
  time: [/\b(start(ed)?|timestamp)\b/, /\b(date ?time|date|time|when|last run|at)\b/],
  message: [/\b(message|reason)\b/, /^(error|failure|exception|details)s?$/],
};

const WORDS: [RegExp, Meaning][] = [
  [/^(pass(ed)?|ok|success(ful)?|succeeded|green|expected|p)$/, "passed"],
  [/^(fail(ed|ure)?|error(ed)?|broken|red|unexpected|timed? ?out|crash(ed)?|not ok|nok|f)$/, "failed"],
  [/^(skip(ped)?|ignored|pending|disabled|todo|not ?(run|executed)|xfail(ed)?|blocked|s)$/, "skipped"],
  [/^(flaky|flake)$/, "flaky"],
];

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, " ")
    .trim();

function meaningOf(value: string, column: string): Meaning | null {
  const isYes = /^(1|true|yes|y)$/.test(value);
  if (!isYes && !/^(0|false|no|n)$/.test(value)) return WORDS.find(([word]) => word.test(wordsOf(value)))?.[1] ?? null;
  // Where the name does not say, a number is read as an exit code, and true as a pass.
  const yesPasses = /\b(pass|success|ok)/.test(column) || (!/\b(fail|error)/.test(column) && !/\d/.test(value));
  return isYes === yesPasses ? "passed" : "failed";
}

function valuesOf({ rows }: Table, column: number, name: string): OutcomeValue[] | null {
  const counts = new Map<string, number>();
  for (const { cells } of rows) {
    const value = (cells[column] ?? "").toLowerCase();
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.size > MOST_OUTCOME_VALUES || value.length > LONGEST_SHOWN) return null;
  }
  return [...counts]
    .sort(([, a], [, b]) => b - a)
    .map(([value, count]) => ({ value, rows: count, meaning: meaningOf(value, name) }));
}

function unitOf(name: string, cells: string[]): Unit {
  if (/\b(ms|msec|milli)/.test(name)) return "ms";
  if (/\b(mins?|minutes)\b/.test(name)) return "min";
  return /\b(s|secs?|seconds)\b/.test(name) || cells.some((cell) => /[.,]/.test(cell)) ? "s" : "ms";
}

/** What a column's first cells must look like, since "time" may be a date or a duration. */
const FITS: Partial<Record<Field, (cell: string, name: string) => boolean>> = {
  time: (cell) => (timeOf(cell, "day_first") ?? timeOf(cell, "month_first")) !== null,
  duration: (cell, name) =>
    !/^\d{10}|^\d{8}$/.test(cell) &&
    (!cell.includes(":") || !/^(start |end )?time$/.test(name)) &&
    (durationOf(cell, "s", ".") ?? durationOf(cell, "s", ",")) !== null,
  commit: (cell) => /^[\da-f]{7,64}$/i.test(cell),
};

/** What a person needs to say how a table is to be read, with a guess at each answer. */
export function previewOf(table: Table): Preview {
  const names = table.header.map(wordsOf);
  const tried = names.map((_, column) => table.rows.slice(0, TRIED_ROWS).map(({ cells }) => cells[column] ?? ""));
  const columns = names.map(
    (name, column): ColumnPreview => ({
      name: shorten(table.header[column] || `Column ${column + 1}`, LONGEST_SHOWN),
      samples: (tried[column] ?? []).slice(0, SHOWN_ROWS).map((cell) => shorten(cell, LONGEST_SHOWN)),
      values: valuesOf(table, column, name),
      unit: unitOf(name, tried[column] ?? []),
    }),
  );

  const guessed: Preview["guessed"] = {};
  const suits = (field: Field, column: number): boolean => {
    if (Object.values(guessed).includes(column)) return false;
    if (field === "outcome") return columns[column]?.values !== null;
    const fits = FITS[field];
    return !fits || (tried[column] ?? []).some((cell) => fits(cell, names[column] ?? ""));
  };
  for (const [field, patterns] of Object.entries(NAMES) as [Field, RegExp[]][]) {
    const [column] = patterns.flatMap((pattern) =>
      names.flatMap((name, index) => (pattern.test(name) && suits(field, index) ? index : [])),
    );
    if (column !== undefined) guessed[field] = column;
  }
  return { rows: table.rows.length, columns, guessed };
}
