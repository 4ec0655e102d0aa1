import type { CycleActions } from "@/components/verification/actions";
import * as server from "./actions";

export const cycleActions = (slug: string, cycle: number): CycleActions => ({
  cancel: server.cancelVerificationAction.bind(null, slug, cycle),
  approve: server.approveVerificationAction.bind(null, slug, cycle),
  runAgain: server.runVerificationAgainAction.bind(null, slug, cycle),
  declareFix: server.declareFixAction.bind(null, slug, cycle),
  endWithoutFix: server.endWithoutFixAction.bind(null, slug, cycle),
  judge: server.judgeScenarioAction.bind(null, slug, cycle),
  addProbes: server.addProbesAction.bind(null, slug, cycle),
  post: server.postReportAction.bind(null, slug, cycle),
});
