import { settingsOf } from "../config/layers";
import type { WorkspaceContext } from "../context";
import { asNumber } from "../fields";
import type { TableQuery } from "../table";

export const ALL = "all";
/** No branch can be called this. */
export const ANY_BRANCH = "*";

/** Which runs a page is about. */
export interface Scope {
  /** Every repository, unless one is named. */
  repository?: string;
  /** Empty for each repository's default branch. */
  branch: string;
  days: number | typeof ALL;
  /** Looks back from this run instead of from now. */
  until: number | null;
}

const SCOPE_PARAMETERS = ["repository", "branch", "days", "until"];

export function scopeOf(
  ctx: WorkspaceContext,
  { repository, branch, days = "", until = "" }: TableQuery["filters"] = {},
): Scope {
  const settings = settingsOf(ctx.workspace);
  const positive = (text: string): number | null => (asNumber(text) > 0 ? asNumber(text) : null);
  return {
    repository,
    branch: branch ?? settings.results_branch,
    days: days === ALL ? ALL : Math.min(positive(days) ?? settings.results_window_days, 36_500),
    until: positive(until),
  };
}

/** A path with the scope that the person has chosen, so that it follows them from page to page. */
export function inScope(path: string, filters: TableQuery["filters"], more: Record<string, string> = {}): string {
  const kept = SCOPE_PARAMETERS.flatMap((name) => (filters[name] ? [[name, filters[name]]] : []));
  const query = new URLSearchParams({ ...Object.fromEntries(kept), ...more });
  return query.size > 0 ? `${path}?${query}` : path;
}
