import { memoize } from "@/lib/engines/collections";
import type { KnownTest } from "@/lib/engines/health/history";
import { fullName } from "@/lib/formats/reports/report";
import { compareText } from "@/lib/formats/text";
import { matching, type TableQuery } from "../table";

/** By id. */
const searchTexts = memoize((tests: KnownTest[]): string[] =>
  tests.map((test) => `${test.place?.file ?? test.file} ${fullName(test)}`.toLowerCase()),
);

/** Those of the ids whose file or name has every word of the search. */
export function searchTests(tests: KnownTest[], ids: number[], query: TableQuery): number[] {
  if (!query.search) return ids;
  const [texts, matches] = [searchTexts(tests), matching(query)];
  return ids.filter((id) => matches(texts[id] ?? ""));
}

/** By id, each test's place in the order of files and names. */
export const nameRanks = memoize((tests: KnownTest[]): Uint32Array => {
  const texts = searchTexts(tests);
  const ranks = new Uint32Array(tests.length);
  const ordered = tests.map(({ id }) => id).sort((a, b) => compareText(texts[a] ?? "", texts[b] ?? ""));
  for (const [rank, id] of ordered.entries()) ranks[id] = rank;
  return ranks;
});
