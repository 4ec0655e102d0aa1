import { storableText, type Transaction } from "@/lib/adapters/database/client";
import { memoize } from "@/lib/engines/collections";
import type { KnownTest } from "@/lib/engines/health/history";
import { isSamePath } from "@/lib/formats/reports/names";
import type { TestName } from "@/lib/formats/reports/report";
import { type Home, IdsByName } from "./ids-by-name";

/** Gives names their ids within one transaction, which must hold the workspace's results. */
export interface Numbering {
  /** The tests that it has stored. */
  added: KnownTest[];
  idsOf(home: Home, names: TestName[]): Promise<number[]>;
}

const ROWS_PER_STATEMENT = 2500;

const idsByName = memoize((tests: KnownTest[]): IdsByName => {
  const ids = new IdsByName();
  for (const test of tests) ids.add(test);
  return ids;
});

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
    if (last?.file === file && last.variant === variant && isSamePath(last.suite, suite)) last.titles.push(title);
    else all.push({ firstId: id, file, suite, variant, titles: [title] });
  }
  return all;
}

export function startNumbering(tx: Transaction, workspaceId: string, known: KnownTest[]): Numbering {
  const [knownIds, newIds] = [idsByName(known), new IdsByName()];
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
        const earlier = knownIds.get(home, name) ?? newIds.get(home, name);
        if (earlier !== undefined) return earlier;
        const id = known.length + added.length;
        const { file, suite, title, variant } = name;
        const test = {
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
        };
        added.push(test);
        newIds.add(test);
        return id;
      });
      await insert(home, first);
      return ids;
    },
  };
}
