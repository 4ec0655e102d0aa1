import { storableText, type Transaction } from "@/lib/adapters/database/client";
import { memoize } from "@/lib/engines/collections";
import type { KnownTest } from "@/lib/engines/health/history";
import { nameKey, type TestName } from "@/lib/formats/reports/report";

type Home = Pick<KnownTest, "repository" | "origin">;

/** Gives names their ids within one transaction, which must hold the workspace's results. */
export interface Numbering {
  /** The tests that it has stored. */
  added: KnownTest[];
  idsOf(home: Home, names: TestName[]): Promise<number[]>;
}

const ROWS_PER_STATEMENT = 2500;

const keyOf = ({ repository, origin }: Home, name: TestName): string => `${repository}\0${origin}\0${nameKey(name)}`;
const idsByKey = memoize((tests: KnownTest[]) => new Map(tests.map((test) => [keyOf(test, test), test.id])));

const isUnstorable = (text: string): boolean => text.includes("\0") || !text.isWellFormed();

function storable(name: TestName): TestName {
  const { file, suite, title, variant } = name;
  if (!(isUnstorable(file) || isUnstorable(title) || isUnstorable(variant) || suite.some(isUnstorable))) return name;
  const [fileText = "", titleText = "", variantText = ""] = [file, title, variant].map(storableText);
  return { file: fileText, suite: suite.map(storableText), title: titleText, variant: variantText };
}

/** Tests with consecutive ids that differ only in their titles. */
type Series = Omit<TestName, "title"> & { firstId: number; titles: string[] };

function seriesOf(tests: KnownTest[]): Series[] {
  const all: Series[] = [];
  for (const { id, file, suite, title, variant } of tests) {
    const last = all.at(-1);
    const isAlike = last?.file === file && last.variant === variant && last.suite.length === suite.length;
    if (isAlike && last.suite.every((name, depth) => name === suite[depth])) last.titles.push(title);
    else all.push({ firstId: id, file, suite, variant, titles: [title] });
  }
  return all;
}

export function startNumbering(tx: Transaction, workspaceId: string, known: KnownTest[]): Numbering {
  const [knownIds, newIds] = [idsByKey(known), new Map<string, number>()];
  const added: KnownTest[] = [];

  /** A first upload may name 100,000 tests, so only what differs between them is sent for each. */
  async function insert({ repository, origin }: Home, first: number): Promise<void> {
    for (let start = first; start < added.length; start += ROWS_PER_STATEMENT) {
      const series = JSON.stringify(seriesOf(added.slice(start, start + ROWS_PER_STATEMENT)));
      await tx.$executeRaw`
        INSERT INTO "TestCase" ("workspaceId", repository, origin, id, file, suite, title, variant)
        SELECT ${workspaceId}, ${repository}, ${origin}, "firstId" + position - 1, file, suite, title, variant
        FROM json_to_recordset(${series}::text::json) AS s("firstId" int, file text, suite text[], variant text, titles json),
          json_array_elements_text(titles) WITH ORDINALITY AS t(title, position)`;
      await new Promise(setImmediate);
    }
  }

  return {
    added,
    async idsOf(home, names) {
      const { repository, origin } = home;
      const first = added.length;
      const ids = names.map((given) => {
        const name = storable(given);
        const key = keyOf(home, name);
        const earlier = knownIds.get(key) ?? newIds.get(key);
        if (earlier !== undefined) return earlier;
        const id = known.length + added.length;
        const { file, suite, title, variant } = name;
        newIds.set(key, id);
        added.push({
          id,
          repository,
          origin,
          file,
          suite,
          title,
          variant,
          continuesAs: null,
          place: null,
          isUnmatched: null,
        });
        return id;
      });
      await insert(home, first);
      return ids;
    },
  };
}
