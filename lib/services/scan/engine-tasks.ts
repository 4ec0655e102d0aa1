import { startLauncher } from "@/lib/adapters/processes/launcher";
import type { ThreadCall } from "@/lib/adapters/thread";
import { auditTasks } from "../audit/engine-tasks";
import { gatherPass, readProtections } from "../curation/gather";
import { readSuiteChange } from "../delivery/suite-change";
import { findHollowFiles } from "../dispatch/hollow-files";
import { readExecutions } from "../executions/read";
import { compareChange } from "../harness/apply/compare";
import { listBatches } from "../harness/scan/batches";
import { checkRefusals, findKills } from "../harness/scan/check-refusals";
import { studyBatch } from "../harness/scan/study-batch";
import { proveFiles, sightPlan } from "../harness/sight";
import { findSmallestSet } from "../harness/smallest-set";
import { locateTests } from "../identity/locate-tests";
import { readPlanEntries } from "../ledger/plan-history";
import { placeReport } from "../proof/place-report";
import { smallestCover } from "../proof/smallest-cover";
import { planStryker } from "../proof/stryker/plan";
import { verifyClaims } from "../proposals/verify-claims";
import { sightTests } from "../removal/sight";
import { findRestoration } from "../restore/find-restoration";
import { examineTaskPlan } from "../task-plans/examine";
import { mendPlanText } from "../task-plans/mend-text";
import { scanCommits } from "./scan-commits";

const tasks = {
  readExecutions,
  readPlanEntries,
  scanCommits,
  gatherPass,
  readProtections,
  locateTests,
  listBatches,
  studyBatch,
  checkRefusals,
  findKills,
  readSuiteChange,
  sightTests,
  verifyClaims,
  findRestoration,
  sightPlan,
  proveFiles,
  findSmallestSet,
  smallestCover,
  compareChange,
  findHollowFiles,
  planStryker,
  placeReport,
  examineTaskPlan,
  mendPlanText,
  ...auditTasks,
};

export type EngineTasks = typeof tasks;

/** The entry point of the engine thread. */
export default function run({ name, input, progress }: ThreadCall): Promise<unknown> {
  startLauncher();
  return tasks[name as keyof EngineTasks](input as never, (text) => progress.postMessage(text));
}
