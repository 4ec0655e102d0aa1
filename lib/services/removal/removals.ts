import type { Removal } from "@/lib/engines/health/backtest";
import { currentId, type KnownTest } from "@/lib/engines/health/history";
import type { LoadedProposal } from "../proposals/kind";
import { evaluationOf } from "./assess";
import { requestOf } from "./basis";

export function removalsOf(proposal: LoadedProposal, tests: KnownTest[]): Removal[] {
  return evaluationOf(proposal).removed.map(({ resultIds }) => ({
    ids: resultIds.map((id) => currentId(tests, id)),
    chosenFrom: requestOf(proposal).chosenFrom,
  }));
}
