import { memoize } from "@/lib/engines/collections";
import type { History, KnownTest } from "@/lib/engines/health/history";
import { statisticsOf } from "@/lib/engines/health/statistics";
import type { Problem } from "@/lib/formats/problem";
import type { WorkspaceContext } from "../context";
import { readableHistory } from "../results/history";
import { type ResultTestRow, testRowOf } from "../results/test-rows";
import { nameRanks, searchTests } from "../results/test-search";
import { pagedList, type TablePage, type TableQuery } from "../table";
import { repositoriesOf } from "../workspaces/repositories";
import { readLapses } from "./lapses";
import { matchingOf, repositoriesDue } from "./match-tests";

/** Of the tests that have a result in the scope, and belong to a code repository. */
export interface MatchRate {
  /** Tests that git shows to have left the code are among these. */
  matched: number;
  unmatched: number;
  /** In the code, with no result at any time. */
  withoutResult: number;
  unreadableFiles: number;
  problems: (Problem & { repository: string })[];
  /** A push or a new name is still to be looked at. */
  isBehind: boolean;
}

interface Split {
  matched: number;
  /** In the order of files and names. */
  unmatched: number[];
}

const splitsOf = memoize((_history: History) => new Map<string, Split>());

async function split(ctx: WorkspaceContext, history: History): Promise<Split> {
  const names = (await repositoriesOf(ctx)).filter(({ role }) => role === "code").map(({ name }) => name);
  const known = splitsOf(history).get(names.join());
  if (known) return known;
  const lapses = await readLapses(ctx);
  const tests = statisticsOf(history)
    .present.map((id) => history.tests[id] as KnownTest)
    .filter(({ origin, repository }) => origin === "code" && names.includes(repository));
  const ranks = nameRanks(history.tests);
  const unmatched = tests
    .flatMap(({ id, place }) => (place || lapses.has(id) ? [] : id))
    .sort((a, b) => (ranks[a] as number) - (ranks[b] as number));
  const result = { matched: tests.length - unmatched.length, unmatched };
  splitsOf(history).set(names.join(), result);
  return result;
}

/** Null where there is nothing to match. */
export async function getMatchRate(ctx: WorkspaceContext, filters: TableQuery["filters"]): Promise<MatchRate | null> {
  const { matched, unmatched } = await split(ctx, await readableHistory(ctx, filters));
  if (matched + unmatched.length === 0) return null;
  const matchings = (await repositoriesOf(ctx)).flatMap((repository) => {
    const matching = matchingOf(repository);
    const isInScope = !filters.repository || filters.repository === repository.name;
    return matching && isInScope ? { ...matching, repository: repository.name } : [];
  });
  return {
    matched,
    unmatched: unmatched.length,
    withoutResult: matchings.reduce((sum, { testsWithoutResult }) => sum + testsWithoutResult, 0),
    unreadableFiles: matchings.reduce((sum, { unreadableFiles }) => sum + unreadableFiles, 0),
    problems: matchings.flatMap(({ repository, problems }) => problems.map((problem) => ({ ...problem, repository }))),
    isBehind: (await repositoriesDue(ctx, ctx.workspace.id)).length > 0,
  };
}

export async function listUnmatchedTests(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<ResultTestRow>> {
  const history = await readableHistory(ctx, query.filters);
  const { unmatched } = await split(ctx, history);
  return pagedList(query, searchTests(history.tests, unmatched, query), (id) => testRowOf(history, id));
}
