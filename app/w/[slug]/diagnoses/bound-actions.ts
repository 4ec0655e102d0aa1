import type { DiagnosisActions } from "@/components/diagnosis/actions";
import {
  approveDiagnosisAction,
  bisectAction,
  cancelDiagnosisAction,
  diagnoseAction,
  diagnoseOnDefaultBranchAction,
  pickCauseAction,
} from "./actions";

export const diagnosisActions = (slug: string): DiagnosisActions => ({
  diagnose: (test) => diagnoseAction.bind(null, slug, test),
  pickCause: (test) => pickCauseAction.bind(null, slug, test),
  cancel: (id) => cancelDiagnosisAction.bind(null, slug, id),
  approve: (id) => approveDiagnosisAction.bind(null, slug, id),
  moveToDefaultBranch: (id) => diagnoseOnDefaultBranchAction.bind(null, slug, id),
  bisect: (id) => bisectAction.bind(null, slug, id),
});
