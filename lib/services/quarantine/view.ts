import type { Quarantine } from "@/lib/adapters/database/client";
import type { History, KnownTest } from "@/lib/engines/health/history";
import {
  type Ending,
  type Lapse,
  lapseOf,
  type Progress,
  progressOf,
  returnObstacle,
} from "@/lib/engines/health/quarantine";
import { fullName } from "@/lib/formats/reports/report";
import { compareText } from "@/lib/formats/text";
import { DAY_MS } from "@/lib/formats/time";
import { settingsOf } from "../config/layers";
import { authorize, type WorkspaceContext } from "../context";
import { loadHistory } from "../results/history";
import { ALL, scopeOf } from "../results/scope";
import { matching, pagedList, type TablePage, type TableQuery } from "../table";
import { findQuarantines, type HeldTest, latestQuarantines } from "./store";

export type QuarantineState = Ending | Lapse | "ready_to_return" | "quarantined";

/** For one that has ended, `cleanRuns` are those that were stored with its return. */
export interface QuarantineView extends Omit<Quarantine, "test" | "workspaceId" | "ending">, Progress {
  test: KnownTest;
  state: QuarantineState;
  lapse: Lapse | null;
}

/** The usual branch, back to the earliest start, whatever a page's scope is. */
export function historySince(ctx: WorkspaceContext, held: HeldTest[]): Promise<History> {
  const usual = scopeOf(ctx);
  const ages = held.map(({ quarantine }) => Math.ceil((ctx.now().getTime() - quarantine.startedAt.getTime()) / DAY_MS));
  return loadHistory(ctx, { ...usual, days: usual.days === ALL ? ALL : Math.max(usual.days, ...ages) });
}

export async function viewsOf(ctx: WorkspaceContext, held: HeldTest[]): Promise<QuarantineView[]> {
  const open = held.filter(({ quarantine }) => !quarantine.endedAt);
  const history = open.length > 0 ? await historySince(ctx, open) : { tests: [], runs: [] };
  const { sprint_days: sprintDays } = settingsOf(ctx.workspace);
  return held.map(({ quarantine: { ending, ...quarantine }, test }) => {
    if (ending) return { ...quarantine, test, state: ending as Ending, lapse: null, resetBy: null };
    const progress = progressOf(history, test.id, quarantine.startedAt);
    const lapse = lapseOf(quarantine, ctx.now(), sprintDays);
    const state = returnObstacle(progress) ? (lapse ?? "quarantined") : "ready_to_return";
    return { ...quarantine, ...progress, test, state, lapse };
  });
}

/** The open one, or else the last that it had. */
export async function findQuarantineOf(ctx: WorkspaceContext, testId: number): Promise<QuarantineView | null> {
  authorize(ctx, "read");
  const held = (await latestQuarantines(ctx)).get(testId);
  return held ? ((await viewsOf(ctx, [held]))[0] ?? null) : null;
}

type Order = (a: QuarantineView, b: QuarantineView) => number;

const ORDERS: Record<string, Order> = {
  test: (a, b) => compareText(fullName(a.test), fullName(b.test)),
  owner: (a, b) => compareText(a.ownerName ?? "", b.ownerName ?? ""),
  since: (a, b) => a.startedAt.getTime() - b.startedAt.getTime(),
  fix_by: (a, b) => compareText(a.fixBy, b.fixBy),
  progress: (a, b) => a.cleanRuns.length - b.cleanRuns.length,
};

const NEVER = 8.64e15;
const openThenLatest: Order = (a, b) =>
  (b.endedAt?.getTime() ?? NEVER) - (a.endedAt?.getTime() ?? NEVER) || compareText(a.fixBy, b.fixBy);

/** The open ones, the most pressing first. The filter `show` can be `ended` or `all` instead. */
export async function listQuarantines(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<QuarantineView>> {
  authorize(ctx, "read");
  const { sort, isDescending, filters } = query;
  const matches = matching(query);
  const held = (await findQuarantines(ctx)).filter(
    ({ quarantine: { endedAt, reason, ownerName }, test }) =>
      (filters.show === "all" || (filters.show === "ended") === (endedAt !== null)) &&
      matches([test.place?.file ?? test.file, fullName(test), reason, ownerName].join(" ").toLowerCase()),
  );
  const views = (await viewsOf(ctx, held)).sort(openThenLatest);
  const order = sort && Object.hasOwn(ORDERS, sort) ? ORDERS[sort] : undefined;
  if (order) views.sort((a, b) => (isDescending ? order(b, a) : order(a, b)));
  return pagedList(query, views, (view) => view);
}
