import type { Regression } from "@/lib/formats/event-log";
import { logPath } from "@/lib/formats/paths";
import type { LineProblem } from "@/lib/formats/problem";
import { memoize } from "../collections";
import type { FeatureSnapshot } from "./snapshot";

/** What a feature's log says against removing its tests. */
export interface Protection {
  file: string;
  /** Oldest first. */
  openRegressions: Regression[];
  firstUnreadableLine: LineProblem | null;
  regressionEvents: number;
}

export const protectionOf = memoize(({ id, log }: FeatureSnapshot): Protection => {
  const open = log?.content.regressions.filter((regression) => regression.resolvedAt === null) ?? [];
  return {
    file: log?.path ?? logPath(id),
    openRegressions: open.sort((a, b) => Date.parse(a.filedAt) - Date.parse(b.filedAt)),
    firstUnreadableLine: log?.content.unreadable[0] ?? null,
    regressionEvents: log?.content.regressionEvents ?? 0,
  };
});
