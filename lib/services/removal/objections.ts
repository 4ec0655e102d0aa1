import { currentId, type KnownTest } from "@/lib/engines/health/history";
import { soleCatchesOf } from "@/lib/engines/removal/history";
import { keptTest, onlyCatch } from "@/lib/engines/removal/refusals";
import { fullNameOf, identityKey } from "@/lib/engines/review/test-change";
import { objectionsToPlanChange } from "../curation/objections";
import { historyToReplay } from "../proposals/backtest";
import type { ProposalKind } from "../proposals/kind";
import { identityOf, variantFinder } from "../proposals/result-ids";
import { targetRefIn } from "../proposals/target";
import { evaluationOf } from "./assess";
import { basisOf, requestOf } from "./basis";
import { isIdle, removedTests, withIdleTests } from "./gone-tests";

/** Checks today's results and logs for every test that the branch removes. People edit branches, so git says which those are. */
export const objectionsToRemoval: ProposalKind["objections"] = async (ctx, proposal, sources, change) => {
  const { left, faults } = await ctx.engines.run("readSuiteChange", change);
  if (faults.length > 0) return faults;

  const history = await historyToReplay(ctx);
  const { keep } = requestOf(proposal);
  const kept = keep === undefined ? [] : [identityOf(history.tests[currentId(history.tests, keep)] as KnownTest)];
  const variantsOf = variantFinder(history.tests, proposal.repository, [...left, ...kept]);
  const leaving = new Set(left.flatMap(variantsOf));
  // The other layers of its stack count as removed, and what has been put back on this branch does not.
  const removed = await removedTests(ctx, history);
  for (const id of evaluationOf(proposal).removed.flatMap(({ resultIds }) => resultIds)) removed.delete(id);
  const catches = soleCatchesOf(history, leaving, withIdleTests(history, removed));
  const objections = left.flatMap((test) => {
    const refusal = onlyCatch(catches, variantsOf(test), leaving);
    return refusal ? `${fullNameOf(test)}: ${refusal.reason}` : [];
  });

  if (kept.length > 0) {
    const query = { commits: sources.commits, target: targetRefIn(sources, proposal), tests: kept };
    for (const sighting of (await ctx.engines.run("sightTests", query)).sightings) {
      const ids = variantsOf(sighting.test);
      const refusal = keptTest(sighting, {
        isLeaving: ids.some((id) => removed.has(id)) || left.map(identityKey).includes(identityKey(sighting.test)),
        isIdle: ids.every((id) => isIdle(history, id)),
      });
      if (refusal) objections.push(refusal.reason);
    }
  }
  const files = basisOf(proposal)?.files;
  return [
    ...(files?.origin === "plan" ? await objectionsToPlanChange(ctx, files, sources, change) : []),
    ...objections,
  ];
};
