import { fromJson } from "@/lib/adapters/database/client";
import type { Removal } from "@/lib/engines/health/backtest";
import { currentId, type KnownTest } from "@/lib/engines/health/history";
import type { Settings } from "@/lib/formats/config";
import { DAY_MS } from "@/lib/formats/time";
import type { LoadedProposal } from "../proposals/kind";
import { evaluationOf } from "./assess";
import { requestOf } from "./basis";

export function removalsOf(proposal: LoadedProposal, tests: KnownTest[]): Removal[] {
  const to = proposal.createdAt.getTime();
  const from = to - fromJson<Settings>(proposal.settings).cofailure_window_days * DAY_MS;
  return evaluationOf(proposal).removed.map(({ resultIds }) => ({
    ids: resultIds.map((id) => currentId(tests, id)),
    chosenFrom: requestOf(proposal).isChosenByHistory ? { from, to } : null,
  }));
}
