import type { Transaction } from "@/lib/adapters/database/client";
import { currentId, type KnownTest } from "@/lib/engines/health/history";
import type { WorkspaceContext } from "../context";
import { found } from "../errors";
import { asNumber } from "../fields";
import type { Catalogue } from "./cache";

const ROWS_PER_READ = 5000;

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

/** Reads only what has changed since this process last looked. In a transaction, call it before changing any test. */
export async function testsAsOf(tx: Transaction, ctx: WorkspaceContext, version: number): Promise<KnownTest[]> {
  const workspaceId = ctx.workspace.id;
  const known = ctx.results.catalogues.get(workspaceId) ?? { version: 0, tests: [] };
  if (known.version >= version) return known.tests;

  const changed: KnownTest[][] = [];
  for (let after = -1; ; await new Promise(setImmediate)) {
    // As one JSON value, which the embedded database hands over many times quicker than rows.
    const [page] = await tx.$queryRaw<{ json: string | null }[]>`
      SELECT json_agg(t)::text AS json FROM (
        SELECT id, repository, origin, file, suite, title, variant, "continuesAs", place, "isUnmatched" FROM "TestCase"
        WHERE "workspaceId" = ${workspaceId} AND version > ${known.version} AND id > ${after}
        ORDER BY id LIMIT ${ROWS_PER_READ}) t`;
    const rows: KnownTest[] = JSON.parse(page?.json ?? "[]");
    changed.push(rows);
    if (rows.length < ROWS_PER_READ) break;
    after = (rows.at(-1) as KnownTest).id;
  }
  const tests = changed[0]?.length ? [...known.tests] : known.tests;
  for (const test of changed.flat()) tests[test.id] = test;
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
