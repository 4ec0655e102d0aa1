import type { ReactNode } from "react";
import type { Backtest as Result } from "@/lib/engines/health/backtest";
import { describeCatches, describeDoubt } from "@/lib/engines/health/backtest-words";
import { formatDuration, formatShare } from "@/lib/formats/figures";
import { plural } from "@/lib/formats/text";
import { Callout } from "../ui/callout";
import { Link } from "../ui/link";
import { Section } from "../ui/section";
import { Figure } from "./effect";

function describeReplay({ failingRuns, tellingRuns, leftOut: { outages, flaky, choosing } }: Result): string {
  const leftOut = [
    choosing > 0 && `${plural(choosing, "run")} behind the choice of these tests`,
    outages > 0 && plural(outages, "outage"),
    flaky > 0 && `${plural(flaky, "run")} with only flaky failures`,
  ].filter(Boolean);
  return [
    tellingRuns > 0 && tellingRuns < failingRuns && `A removed test ran in ${tellingRuns} of these runs.`,
    leftOut.length > 0 && `Not replayed: ${leftOut.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** An average that is not nil never shows as nil. */
const formatAverage = (runs: number): string => (runs > 0 && runs < 0.05 ? "<0.1" : String(Number(runs.toFixed(1))));

/** Apart from the figures, so that it can stand with the panel's other warnings. */
export function BacktestWarning({ result }: { result: Result }): ReactNode {
  const doubt = describeDoubt(result);
  if (!doubt || result.evidence === "unknown") return null;
  return (
    <Callout tone="warn" title="The backtest is unsure">
      {doubt}
    </Callout>
  );
}

/** What history says the suite would have missed without the tests that the accepted items remove. */
export function Backtest({ base, result }: { base: string; result: Result }): ReactNode {
  const { misses, randomMisses, time } = result;
  const [catches, doubt, replay] = [describeCatches(result), describeDoubt(result), describeReplay(result)];
  return (
    <Section title="Backtest">
      {result.evidence === "unknown" && <Callout>{doubt}</Callout>}
      {catches && <p>{catches}</p>}
      {misses.length > 0 && (
        <ul aria-label="Missed runs" className="flex max-h-28 flex-wrap gap-x-2 gap-y-1 overflow-y-auto tabular-nums">
          {misses.map((run) => (
            <li key={run}>
              <Link className="link" href={`${base}/runs/${run}`} aria-label={`Missed run ${run}`}>
                #{run}
              </Link>
            </li>
          ))}
        </ul>
      )}
      <dl className="space-y-1.5 empty:hidden">
        {catches && <Figure label="Runs missed">{misses.length}</Figure>}
        {catches && <Figure label="By a random removal">{formatAverage(randomMisses)}</Figure>}
        {time && (
          <Figure label="CI time saved a run">
            {formatDuration(time.savedMs)}{" "}
            <span className="font-normal text-muted">{formatShare(time.savedMs / time.totalMs)}</span>
          </Figure>
        )}
      </dl>
      {replay && <p className="text-muted text-xs">{replay}</p>}
    </Section>
  );
}
