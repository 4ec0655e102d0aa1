import { fromJson } from "@/lib/adapters/database/client";
import { groupBy, memoize } from "@/lib/engines/collections";
import { evaluate } from "@/lib/engines/curation/evaluate";
import type { Removal } from "@/lib/engines/health/backtest";
import { currentId, type KnownTest } from "@/lib/engines/health/history";
import type { Settings } from "@/lib/formats/config";
import { testKey } from "@/lib/formats/ids";
import { DAY_MS } from "@/lib/formats/time";
import type { LoadedProposal } from "../proposals/kind";
import { basisOf, groundOfBasis, itemsOf } from "./basis";

const planTestsByKey = memoize((tests: KnownTest[]) =>
  groupBy(
    tests.filter(({ origin }) => origin === "plan"),
    ({ suite, title }) => testKey({ feature: suite[0] ?? "", testId: title }),
  ),
);

export function removalsOfPass(proposal: LoadedProposal, tests: KnownTest[]): Removal[] {
  const basis = basisOf(proposal);
  if (!basis) return [];
  const accepted = itemsOf(proposal).filter(({ decision }) => decision === "accepted");
  const { outcomes } = evaluate(accepted, groundOfBasis(basis));
  const to = proposal.createdAt.getTime();
  const coFailureWindow = { from: to - fromJson<Settings>(proposal.settings).cofailure_window_days * DAY_MS, to };

  return accepted.flatMap(({ finding }) =>
    (outcomes.get(finding.fingerprint) ?? [])
      .filter(({ step, refusal }) => !refusal && step.kind !== "rename" && step.kind !== "relink")
      .map(({ step }) => ({
        ids: (planTestsByKey(tests).get(testKey(step.subject)) ?? []).map(({ id }) => currentId(tests, id)),
        chosenFrom: finding.kind === "consolidate" ? coFailureWindow : null,
      })),
  );
}
