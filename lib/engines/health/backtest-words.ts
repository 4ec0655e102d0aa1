import { plural } from "@/lib/formats/text";
import { type Backtest, FEWEST_TELLING_RUNS } from "./backtest";

/** Null where no replayed run could have gone the other way, since the figure would reassure for nothing. */
export function describeCatches({ failingRuns, tellingRuns, misses }: Backtest): string | null {
  if (tellingRuns === 0) return null;
  const caught = (failingRuns - misses.length).toLocaleString("en");
  return `The remaining tests would still have caught ${caught} of ${plural(failingRuns, "failing run")}.`;
}

/** Why the figures cannot be leant on, if so. */
export function describeDoubt({ evidence, removed, withoutResults, tellingRuns, leftOut }: Backtest): string | null {
  const tests = removed === 1 ? "the removed test" : "the removed tests";
  if (evidence === "unknown") return `History has no result for ${tests}, so it cannot tell what would be missed.`;
  const unknown =
    withoutResults > 0 && `History has no result for ${withoutResults} of the ${plural(removed, "removed test")}.`;
  const runs = tellingRuns === 0 ? "no failing run" : `only ${plural(tellingRuns, "failing run")}`;
  const besides = leftOut.choosing > 0 ? " besides those behind the choice" : "";
  const thin =
    evidence === "thin" &&
    `History is too thin to tell: ${tests} ran in ${runs}${besides}. At least ${FEWEST_TELLING_RUNS} are needed.`;
  return [thin, unknown].filter(Boolean).join(" ") || null;
}

/** As one line of a pull request. */
export const describeBacktest = (result: Backtest): string =>
  [describeDoubt(result), describeCatches(result)].filter(Boolean).join(" ");
