import type { Settings } from "@/lib/formats/config";
import type { Rules } from "./model";

export const rulesOf = (settings: Settings): Omit<Rules, "canSkip"> => ({
  budget: settings.run_budget_dispatches,
  pauseEvery: settings.batch_pause_every,
  mostTries: settings.tdd_loop_max,
  securityReview: settings.security_review,
});
