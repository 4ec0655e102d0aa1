import type { Audit, Prisma, Repository } from "@/lib/adapters/database/client";
import type { WorkspaceContext } from "../../context";
import type { AuditStatus } from "../store";

/** An audit in the hands of a worker. */
export interface Work {
  ctx: WorkspaceContext;
  audit: Audit;
  repository: Repository;
  signal: AbortSignal;
  /** Throws if the audit was cancelled, has moved on, or has passed to another worker. */
  announce(progress: string): Promise<void>;
}

export interface Ending {
  status: AuditStatus;
  /** For the activity. */
  summary: string;
  detail?: object;
  /** Given the audit as it is by then, under its lock. */
  changes?(audit: Audit): Promise<Prisma.AuditUpdateManyMutationInput> | Prisma.AuditUpdateManyMutationInput;
}
