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

const ROWS_PER_STATEMENT = 1000;

const keyOf = ({ repository, origin }: Home, name: TestName): string => `${repository}\0${origin}\0${nameKey(name)}`;
const idsByKey = memoize((tests: KnownTest[]) => new Map(tests.map((test) => [keyOf(test, test), test.id])));

const UNSTORABLE = /[\0\p{Surrogate}]/u;

function storable(name: TestName): TestName {
  const { file, suite, title, variant } = name;
  if (![file, title, variant, ...suite].some((part) => UNSTORABLE.test(part))) return name;
  const [fileText = "", titleText = "", variantText = ""] = [file, title, variant].map(storableText);
  return { file: fileText, suite: suite.map(storableText), title: titleText, variant: variantText };
}

export function startNumbering(tx: Transaction, workspaceId: string, version: number, known: KnownTest[]): Numbering {
  const [knownIds, newIds] = [idsByKey(known), new Map<string, number>()];
  const added: KnownTest[] = [];

  /** A first upload may name 100,000 tests, so only what differs between them is sent for each. */
  async function insert({ repository, origin }: Home, first: number): Promise<void> {
    for (let start = first; start < added.length; start += ROWS_PER_STATEMENT) {
      const rows = JSON.stringify(added.slice(start, start + ROWS_PER_STATEMENT), [
        "id",
        "file",
        "suite",
        "title",
        "variant",
      ]);
      await tx.$executeRaw`
        INSERT INTO "TestCase" ("workspaceId", repository, origin, version, id, file, suite, title, variant)
        SELECT ${workspaceId}, ${repository}, ${origin}, ${version}::int, t.*
        FROM json_to_recordset(${rows}::text::json) AS t(id int, file text, suite text[], title text, variant text)`;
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
        const [id, { file, suite, title, variant }] = [known.length + added.length, name];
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
