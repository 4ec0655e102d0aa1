import { z } from "zod";
import { readTableQuery, type TablePage, type TableQuery } from "@/lib/services/table";

const PAGING = {
  page: z.coerce.number().int().min(1).max(9_999_999).default(1),
  per_page: z.coerce.number().int().min(1).max(500).default(50),
  q: z.string().max(200).optional().describe("Words that each row must contain."),
};

/** Strict, because a misspelt filter would otherwise give every row. */
export const listQuery = <Filters extends z.ZodRawShape>(filters: Filters) => z.strictObject({ ...PAGING, ...filters });

export const pageOf = <Row extends z.ZodType>(row: Row) =>
  z.object({
    rows: z.array(row),
    total: z.int().describe("How many rows match, on all pages."),
    page: z.int(),
    per_page: z.int(),
  });

interface Paging {
  page: number;
  per_page: number;
}

/** A page past the end is empty, where a table would show its last one: a script may be reading until it gets none. */
export async function readPage<Row, Shown>(
  { page, per_page, ...filters }: Paging & Record<string, string | number | undefined>,
  list: (query: TableQuery) => Promise<TablePage<Row>>,
  show: (row: Row) => Shown,
): Promise<Paging & { rows: Shown[]; total: number }> {
  const params = Object.fromEntries(Object.entries(filters).map(([name, value]) => [name, value?.toString()]));
  const found = await list({ ...readTableQuery(params), page, pageSize: per_page });
  return { rows: found.page === page ? found.rows.map(show) : [], total: found.total, page, per_page };
}
