import type { Transaction } from "@/lib/adapters/database/client";
import { currentId, type KnownTest } from "@/lib/engines/health/history";
import type { WorkspaceContext } from "../context";
import { found } from "../errors";
import { asNumber } from "../fields";
import type { Catalogue } from "./cache";

const ROWS_PER_READ = 1000;

export async function resultsVersion(ctx: WorkspaceContext): Promise<number> {
  const where = { id: ctx.workspace.id };
  return (await ctx.db.workspace.findUnique({ where, select: { resultsVersion: true } }))?.resultsVersion ?? 0;
}

/** Locks the workspace's results until the transaction ends. Stamp whatever it changes with the version that this returns. */
export async function nextResultsVersion(tx: Transaction, ctx: WorkspaceContext): Promise<number> {
  const data = { resultsVersion: { increment: 1 } };
  return (await tx.workspace.update({ where: { id: ctx.workspace.id }, data })).resultsVersion;
}

/** Only what has been committed. */
export function rememberTests({ results, workspace }: WorkspaceContext, catalogue: Catalogue): void {
  const known = results.catalogues.get(workspace.id);
  if (!known || known.version < catalogue.version) results.catalogues.set(workspace.id, catalogue);
}

/** As one JSON value, which the embedded database hands over many times quicker than rows. */
const parsed = <T>([row]: { json: string | null }[]): T[] => JSON.parse(row?.json ?? "[]");

/**
 * The ids come first, since a page that asked for the next rows after a version would search them all again.
 * `version > 0` lets the database use its partial index.
 */
async function readChanged(tx: Transaction, workspaceId: string, known: Catalogue): Promise<KnownTest[]> {
  const ids = parsed<number>(
    await tx.$queryRaw`
    SELECT json_agg(id)::text AS json FROM (
      SELECT id FROM "TestCase" WHERE "workspaceId" = ${workspaceId} AND id >= ${known.tests.length}
      UNION ALL
      SELECT id FROM "TestCase" WHERE "workspaceId" = ${workspaceId} AND id < ${known.tests.length}
        AND version > 0 AND version > ${known.version}) t`,
  ).sort((a, b) => a - b);
  const changed: KnownTest[] = [];
  for (let start = 0; start < ids.length; start += ROWS_PER_READ) {
    await new Promise(setImmediate);
    const page = ids.slice(start, start + ROWS_PER_READ);
    const rows = parsed<KnownTest>(
      await tx.$queryRaw`
      SELECT json_agg(t)::text AS json FROM (
        SELECT id, repository, origin, file, suite, title, variant, "continuesAs", place, "isUnmatched" FROM "TestCase"
        WHERE "workspaceId" = ${workspaceId} AND id BETWEEN ${page[0]} AND ${page.at(-1)} AND id = ANY(${page}::int[])
        ORDER BY id) t`,
    );
    changed.push(...rows);
  }
  return changed;
}

/** Reads only what has changed since this process last looked. In a transaction, call it before changing any test. */
export async function testsAsOf(tx: Transaction, ctx: WorkspaceContext, version: number): Promise<KnownTest[]> {
  const workspaceId = ctx.workspace.id;
  const known = ctx.results.catalogues.get(workspaceId) ?? { version: 0, tests: [] };
  if (known.version >= version) return known.tests;

  const changed = await readChanged(tx, workspaceId, known);
  const tests = changed.length > 0 ? [...known.tests] : known.tests;
  for (const test of changed) tests[test.id] = test;
  rememberTests(ctx, { version, tests });
  return tests;
}

/** Every test that any result has named, by id. */
export async function knownTests(ctx: WorkspaceContext): Promise<KnownTest[]> {
  return testsAsOf(ctx.db, ctx, await resultsVersion(ctx));
}

/** Under its present name, if it has been renamed. */
export async function requireTest(ctx: WorkspaceContext, id: string | number): Promise<KnownTest> {
  const tests = await knownTests(ctx);
  return found(tests[currentId(tests, asNumber(id))], "That test");
}
