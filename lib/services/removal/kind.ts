import { plural } from "@/lib/formats/text";
import { changesATest } from "../delivery/merge-checks";
import type { ProposalKind } from "../proposals/kind";
import { assessRemoval, evaluationOf } from "./assess";
import { claimsOfRemoval } from "./claims";
import { describeRemoval } from "./describe";
import { gatherRemoval } from "./gather";
import { objectionsToRemoval } from "./objections";
import { removalsOf } from "./removals";

export const removalKind: ProposalKind = {
  label: "Removal",
  alsoReads: ({ target }) => (target === "specs" ? ["orchestration"] : []),
  canStack: true,
  gather: gatherRemoval,
  claims: claimsOfRemoval,
  assess: assessRemoval,
  branch: ({ id }) => `winnow/removal/${id}`,
  checkEffect: (_proposal, affected) => changesATest(affected.length > 0),
  title: (proposal) => `Remove ${plural(evaluationOf(proposal).removed.length, "test")}`,
  describe: describeRemoval,
  objections: objectionsToRemoval,
  removals: removalsOf,

  testChanges: (proposal) =>
    evaluationOf(proposal).removed.map(({ test, resultIds, reason, kept }) => ({
      test,
      how: "retired",
      survivor: kept?.test,
      reason,
      resultIds,
    })),
};
