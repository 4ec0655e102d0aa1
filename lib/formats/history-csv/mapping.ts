import type { Outcome } from "../reports/report";

export const NEEDED_FIELDS = ["run", "test", "outcome"] as const;
export const FIELDS = [...NEEDED_FIELDS, "suite", "file", "time", "duration", "commit", "branch", "message"] as const;
export type Field = (typeof FIELDS)[number];

export const MEANINGS = ["passed", "failed", "skipped", "flaky", "ignored"] as const;
export type Meaning = Outcome | "ignored";

export const UNITS = ["ms", "s", "min"] as const;
export type Unit = (typeof UNITS)[number];

/** Null where the file itself should show which it is. */
export const DATE_ORDERS = ["day_first", "month_first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number] | null;
export const DECIMAL_MARKS = [".", ","] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number] | null;

/** How to read a CSV file as history. */
export interface Mapping {
  /** Each field's column, from 0. */
  columns: Partial<Record<Field, number>>;
  /** By the outcome column's values, in lower case. */
  outcomes: [value: string, meaning: Meaning][];
  unit: Unit;
  dateOrder: DateOrder;
  decimalMark: DecimalMark;
}

export interface OutcomeValue {
  value: string;
  rows: number;
  /** A guess, if there is one. */
  meaning: Meaning | null;
}

export interface ColumnPreview {
  name: string;
  /** From the first rows. */
  samples: string[];
  /** Null if it has too many values to be the outcome. */
  values: OutcomeValue[] | null;
  /** A guess, should it be the duration. */
  unit: Unit;
}

export interface Preview {
  rows: number;
  columns: ColumnPreview[];
  guessed: Mapping["columns"];
}

/** The mapping that a choice of columns suggests. It leaves out the outcomes whose meaning cannot be guessed. */
export function mappingFor(preview: Preview, columns = preview.guessed): Mapping {
  const values = preview.columns[columns.outcome ?? -1]?.values ?? [];
  return {
    columns,
    outcomes: values.flatMap(({ value, meaning }): Mapping["outcomes"] => (meaning ? [[value, meaning]] : [])),
    unit: preview.columns[columns.duration ?? -1]?.unit ?? "s",
    dateOrder: null,
    decimalMark: null,
  };
}
