import configSchema from "@/schemas/config.schema.json";
import type { Checked } from "./problem";
import { validatorFor } from "./schema";

export const TOP_SCORE = 100;

/** As written: `max` is either the next row's `min`, as in ORC, or one less. */
export interface BandRow {
  min: number;
  max: number;
  agent: string;
}

const { maxItems, items } = configSchema.properties.rubric_bands_override;
const checkRow = validatorFor(items);

/** ORC's files also hold rows as `[min, max, agent]`. */
const asRecord = (row: unknown): unknown =>
  Array.isArray(row) && row.length === 3 ? { min: row[0], max: row[1], agent: row[2] } : row;

const span = (from: number, to: number): string => (from === to ? `the score ${from}` : `the scores ${from} to ${to}`);

function coverageFault(rows: BandRow[]): string | null {
  let previous: BandRow | undefined;
  for (const row of rows) {
    const firstFree = previous ? previous.max + 1 : 0;
    if (row.max < row.min) return `the row for ${row.agent} ends at ${row.max}, before it starts at ${row.min}.`;
    if (row.min > firstFree) return `no row covers ${span(firstFree, row.min - 1)}.`;
    if (previous && (row.min < previous.max || row.min === previous.min))
      return `the rows for ${previous.agent} and ${row.agent} both cover ${span(row.min, Math.min(row.max, previous.max))}.`;
    previous = row;
  }
  return previous && previous.max < TOP_SCORE ? `no row covers ${span(previous.max + 1, TOP_SCORE)}.` : null;
}

/** Gives the rows in order of score. No rows, which an empty value also means, leave the default table in force. */
export function readBandRows(given: unknown): Checked<BandRow[]> {
  const list = given === null ? [] : given;
  if (!Array.isArray(list) || list.length > maxItems)
    return {
      ok: false,
      message: `expected a list of up to ${maxItems} rows, such as [{ min: 0, max: 100, agent: NAME }].`,
    };
  const records = list.map(asRecord);
  for (const [index, record] of records.entries()) {
    const [violation] = checkRow(record);
    if (violation)
      return { ok: false, message: `in row ${index + 1}, ${violation.message.replace("the top level", "the row")}.` };
  }
  const rows = (records as BandRow[]).toSorted((a, b) => a.min - b.min);
  const fault = coverageFault(rows);
  return fault ? { ok: false, message: fault } : { ok: true, value: rows };
}
