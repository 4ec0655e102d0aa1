import { compareText } from "@/lib/formats/text";
import { asKey } from "./fields";

export type SearchParams = Record<string, string | string[] | undefined>;

export interface TableQuery {
  search: string;
  sort: string | null;
  isDescending: boolean;
  page: number;
  pageSize: number;
  /** Every other parameter. Each table picks out those that it knows. */
  filters: Record<string, string | undefined>;
}

export interface TablePage<Row> {
  rows: Row[];
  total: number;
  page: number;
  pageSize: number;
}

const PAGE_SIZE = 50;
const LONGEST_PARAMETER = 200;

export function readTableQuery(params: SearchParams): TableQuery {
  const values = Object.entries(params).map(([name, value]) => [
    name,
    asKey(String([value].flat()[0] ?? "").slice(0, LONGEST_PARAMETER)),
  ]);
  const {
    q = "",
    sort = "",
    page = "",
    ...filters
  }: Record<string, string> = Object.fromEntries(values.filter(([, value]) => value));
  return {
    search: q.trim(),
    sort: sort.replace(/^-/, "") || null,
    isDescending: sort.startsWith("-"),
    page: /^[1-9]\d{0,6}$/.test(page) ? Number(page) : 1,
    pageSize: PAGE_SIZE,
    filters,
  };
}

/** Matches text as typed: the database would take % and _ for wildcards. */
export const containing = (text: string) => ({
  contains: text.replace(/[\\%_]/g, "\\$&"),
  mode: "insensitive" as const,
});

/** Each word must be found in one of the fields. */
export function searching<Field extends string>({ search }: TableQuery, fields: Field[]) {
  const words = search.split(/\s+/).filter(Boolean);
  return words.map((word) => ({ OR: fields.map((field) => ({ [field]: containing(word) })) }));
}

type Direction = "asc" | "desc";

/** The chosen column's order, then a fixed one so that pages never overlap. */
export function ordering<Order>(query: TableQuery, columns: Record<string, string>, fixed: Order[]): Order[] {
  const field = query.sort && Object.hasOwn(columns, query.sort) ? columns[query.sort] : undefined;
  const direction: Direction = query.isDescending ? "desc" : "asc";
  return field ? [{ [field]: direction } as Order, ...fixed] : fixed;
}

/** A page past the end becomes the last one, as happens when rows go while someone is paging. */
export async function paged<Row>(
  { page: wanted, pageSize }: TableQuery,
  count: Promise<number>,
  load: (range: { skip: number; take: number }) => Promise<Row[]>,
): Promise<TablePage<Row>> {
  const total = await count;
  const page = Math.min(wanted, Math.max(1, Math.ceil(total / pageSize)));
  return { rows: await load({ skip: (page - 1) * pageSize, take: pageSize }), total, page, pageSize };
}

/** For rows that are worked out in memory. Only those on the page are built. */
export function pagedList<Item, Row>(
  query: TableQuery,
  items: Item[],
  toRow: (item: Item) => Row,
): Promise<TablePage<Row>> {
  return paged(query, Promise.resolve(items.length), async ({ skip, take }) =>
    items.slice(skip, skip + take).map(toRow),
  );
}

/** The counterpart of `ordering`, for rows in memory. */
export function sortedList<Row>(rows: Row[], query: TableQuery, keys: Record<string, (row: Row) => string>): Row[] {
  const keyOf = query.sort && Object.hasOwn(keys, query.sort) ? keys[query.sort] : undefined;
  return keyOf ? rows.toSorted((a, b) => compareText(keyOf(a), keyOf(b)) * (query.isDescending ? -1 : 1)) : rows;
}

/** The counterpart of `searching`, for text in memory that is already in lower case. */
export function matching({ search }: TableQuery): (lowerCaseText: string) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}
