import type { ReactNode } from "react";
import type { VerificationRow, VerificationSource } from "@/lib/services/verification/view-types";
import { type Mark, MarkBadge } from "../ui/badge";
import { STATUSES } from "../ui/status";
import { VERDICT_MARKS, WAITING } from "./marks";

export const SOURCES: Record<VerificationSource, string> = {
  branch: "Branch",
  pull_request: "Pull request",
  proposal: "Delivered proposal",
};

function markOf({ status, verdict, waitingFor }: VerificationRow): Mark {
  const [, tone, icon] = WAITING;
  if (status === "done") return verdict ? VERDICT_MARKS[verdict] : ["No verdict", tone, STATUSES.stopped[2]];
  if (status === "waiting") return [waitingFor === "fix" ? "Needs a fix" : "Needs judging", tone, icon];
  return STATUSES[status === "failed" ? "stopped" : status];
}

export function Standing({ cycle }: { cycle: VerificationRow }): ReactNode {
  return <MarkBadge mark={markOf(cycle)} />;
}
