import { toJson } from "@/lib/adapters/database/client";
import type { KnownTest } from "@/lib/engines/health/history";
import { isChange, Meetings, type Sorted, type Stored, type Update } from "@/lib/engines/identity/joins";
import type { Located } from "@/lib/engines/identity/locate";
import { fullName } from "@/lib/formats/reports/report";
import { type ActivityEntry, recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import { nextResultsVersion } from "../results/catalogue";
import { loadRuns } from "../results/history";

const ROWS_PER_BATCH = 500;
const RUNS_PER_READ = 50;

/** Decides, from all of the workspace's runs, which names of each group are one test. */
async function joinNames(ctx: WorkspaceContext, tests: KnownTest[], groups: Located[][]): Promise<Update[]> {
  if (groups.length === 0) return [];
  const members = new Set(groups.flat().map(({ id }) => id));
  const apart = tests.map((test) => (members.has(test.id) ? { ...test, continuesAs: null } : test));
  const rows = await ctx.db.run.findMany({
    where: { workspaceId: ctx.workspace.id },
    orderBy: [{ startedAt: "asc" }, { number: "asc" }],
    omit: { columns: true },
  });
  const meetings = new Meetings(groups);
  for (let start = 0; start < rows.length; start += RUNS_PER_READ)
    for (const run of await loadRuns(ctx, rows.slice(start, start + RUNS_PER_READ), apart)) meetings.add(run);
  return meetings.updates();
}

const nameOf = (test: KnownTest, other: KnownTest): string =>
  (test.file && test.file !== other.file ? `${test.file} › ` : "") + fullName(test);

function entryFor(tests: KnownTest[], { id, continuesAs }: Update): ActivityEntry | null {
  const test = tests[id] as KnownTest;
  const other = tests[continuesAs ?? test.continuesAs ?? -1];
  if (!other || continuesAs === test.continuesAs) return null;
  const [from, to] = [nameOf(test, other), nameOf(other, test)];
  return continuesAs === null
    ? { action: "test.separated", summary: `The history of “${from}” no longer goes on as “${to}”`, test: id }
    : {
        action: "test.continued",
        summary: `The history of “${from}” goes on as “${to}”`,
        test: continuesAs,
        detail: { from: id, to: continuesAs },
      };
}

/** In batches, so that an upload never waits long for the results' lock. */
async function storeUpdates(ctx: WorkspaceContext, tests: KnownTest[], updates: Update[]): Promise<void> {
  // Links are cleared before any is set, so that there is no cycle between two batches either.
  const ordered = updates.toSorted((a, b) => Number(a.continuesAs !== null) - Number(b.continuesAs !== null));
  for (let start = 0; start < ordered.length; start += ROWS_PER_BATCH) {
    const batch = ordered.slice(start, start + ROWS_PER_BATCH);
    await ctx.db.$transaction(async (tx) => {
      const version = await nextResultsVersion(tx, ctx);
      await tx.$executeRaw`
        UPDATE "TestCase" t SET version = ${version},
          place = u.place, lapse = u.lapse, "isUnmatched" = u."isUnmatched", "continuesAs" = u."continuesAs"
        FROM json_to_recordset(${JSON.stringify(toJson(batch))}::text::json)
          AS u(id int, place jsonb, lapse jsonb, "isUnmatched" boolean, "continuesAs" int)
        WHERE t."workspaceId" = ${ctx.workspace.id} AND t.id = u.id`;
      for (const entry of batch.flatMap((update) => entryFor(tests, update) ?? []))
        await recordActivity(tx, ctx, entry);
    });
    await new Promise(setImmediate);
  }
}

/** `tests` is the whole catalogue, and `stored` what was sorted against. */
export async function settle(
  ctx: WorkspaceContext,
  tests: KnownTest[],
  stored: Stored,
  { updates, groups }: Sorted,
): Promise<void> {
  const joins = await joinNames(ctx, tests, groups);
  await storeUpdates(ctx, tests, [...updates, ...joins.filter((update) => isChange(stored, update))]);
}
