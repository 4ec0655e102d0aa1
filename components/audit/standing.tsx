import type { ReactNode } from "react";
import type { AuditRow } from "@/lib/services/audit/list";
import type { AuditSource } from "@/lib/services/audit/store";
import { Status } from "../ui/status";
import { Verdict } from "./verdicts";

export const SOURCES: Record<AuditSource, string> = {
  tasks: "Task folder",
  pull_request: "Pull request",
  range: "Commit range",
};

/** The verdict so far, and the state of any work that may still change it. */
export function Standing({ audit: { verdict, status } }: { audit: Pick<AuditRow, "verdict" | "status"> }): ReactNode {
  return (
    <span className="inline-flex gap-1.5">
      {verdict && <Verdict of={verdict} />}
      {status !== "done" && <Status of={status === "failed" ? "stopped" : status} />}
    </span>
  );
}
