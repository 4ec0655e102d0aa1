import { unique, uniqueBy } from "@/lib/engines/collections";
import { fingerprint } from "@/lib/engines/fingerprint";
import { currentId, type History, type KnownTest } from "@/lib/engines/health/history";
import type { Sighting } from "@/lib/engines/removal/evidence";
import { jointFailuresOf, soleCatchesOf } from "@/lib/engines/removal/history";
import { keptTest, notMatched } from "@/lib/engines/removal/refusals";
import { identityKey } from "@/lib/engines/review/test-change";
import { compareText, shorten } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import { matchTests } from "../identity/match-tests";
import { historyToReplay } from "../proposals/backtest";
import type { GatheredItem, ProposalKind } from "../proposals/kind";
import { rejectorsOf } from "../proposals/rejections";
import { identityOf, variantFinder } from "../proposals/result-ids";
import { settingsFrom, targetRefIn } from "../proposals/target";
import { testRowOf } from "../results/test-rows";
import { failureGroupsOf } from "../results/view-test";
import {
  itemsOf,
  type RemovalBasis,
  type RemovalEvidence,
  requestOf,
  type TestEvidence,
  testIdsOf,
  type VariantRow,
} from "./basis";
import { isIdle, removedTests, withIdleTests } from "./gone-tests";

const MOST_VARIANTS_SHOWN = 12;
const MOST_FAILURE_GROUPS = 3;
const LONGEST_MESSAGE = 1000;

export const variantRowsOf = (history: History, resultIds: number[]): VariantRow[] =>
  resultIds.slice(0, MOST_VARIANTS_SHOWN).map((id) => {
    const { title, variant, runs, failures, flakes, strip } = testRowOf(history, id);
    return { id, title, variant, runs, failures, flakes, strip };
  });

const withResults = (history: History, sighting: Sighting, resultIds: number[]): TestEvidence => ({
  ...sighting,
  resultIds,
  variants: variantRowsOf(history, resultIds),
});

async function recordOf(
  ctx: WorkspaceContext,
  history: History,
): Promise<(ids: number[]) => Promise<Pick<RemovalEvidence, "quarantine" | "failureGroups">>> {
  const quarantines = await ctx.db.quarantine.findMany({ where: { workspaceId: ctx.workspace.id, endedAt: null } });
  return async (ids) => {
    const found = quarantines.find(({ test }) => ids.includes(currentId(history.tests, test)));
    const groups = (await failureGroupsOf(ctx, history, ids)).slice(0, MOST_FAILURE_GROUPS);
    return {
      quarantine: found
        ? {
            reason: found.reason,
            startedAt: found.startedAt.toISOString(),
            ownerName: found.ownerName,
            fixBy: found.fixBy,
          }
        : null,
      failureGroups: groups.map((group) => ({ ...group, message: shorten(group.message, LONGEST_MESSAGE) })),
    };
  };
}

export const gatherRemoval: ProposalKind["gather"] = async (ctx, proposal, sources) => {
  const { keep, reason } = requestOf(proposal);
  // A draft can come before the job that matches the newest results.
  await matchTests(ctx);
  const history = await historyToReplay(ctx);
  const testOf = (id: number): KnownTest => history.tests[currentId(history.tests, id)] as KnownTest;
  const asked = unique(testIdsOf(proposal).map(testOf));
  // In the order in which curation settles which of two removals is refused.
  const tests = uniqueBy(asked.map(identityOf), identityKey).sort(
    (a, b) => compareText(a.title, b.title) || compareText(identityKey(a), identityKey(b)),
  );
  const wanted = keep === undefined ? tests : [...tests, identityOf(testOf(keep))];
  const query = { commits: sources.commits, target: targetRefIn(sources, proposal), tests: wanted };
  const { sightings, files } = await ctx.engines.run("sightTests", query);
  const variantsOf = variantFinder(history.tests, proposal.repository, wanted);
  const subjects = sightings.map((sighting) => withResults(history, sighting, variantsOf(sighting.test)));
  const kept = keep === undefined ? undefined : subjects.pop();

  const leaving = new Set(subjects.flatMap(({ resultIds }) => resultIds));
  const removed = await removedTests(ctx, history, proposal.id);
  const keptRefusal =
    kept &&
    keptTest(kept, {
      isLeaving: kept.resultIds.some((id) => leaving.has(id) || removed.has(id)),
      isIdle: kept.resultIds.every((id) => isIdle(history, id)),
    });
  const record = await recordOf(ctx, history);
  const rejectors = await rejectorsOf(ctx);
  const earlier = new Map(itemsOf(proposal).map((item) => [item.fingerprint, item]));

  const items: GatheredItem[] = [];
  for (const subject of subjects) {
    const { test, code, resultIds } = subject;
    const key = fingerprint(proposal.kind, proposal.repository, identityKey(test), code?.source ?? null);
    // Without the resolver's match, there is no telling which other results are variants of it.
    const isMatched = test.origin === "plan" || resultIds.some((id) => testOf(id).place);
    const evidence: RemovalEvidence = {
      ...subject,
      ...(await record(resultIds)),
      obstacle: subject.obstacle ?? (isMatched ? (keptRefusal ?? null) : notMatched(test)),
      reason,
      kept: kept ? { ...kept, together: jointFailuresOf(history, resultIds, kept.resultIds) } : null,
      rejectedBy: earlier.has(key) ? (earlier.get(key)?.rejectedBy ?? null) : (rejectors.get(key) ?? null),
    };
    items.push({ fingerprint: key, evidence, amendment: {}, isOptional: evidence.rejectedBy !== null });
  }
  const basis: RemovalBasis = { files, catches: soleCatchesOf(history, leaving, withIdleTests(history, removed)) };
  return { items, basis, settings: settingsFrom(ctx, proposal, sources) };
};
