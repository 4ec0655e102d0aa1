import { fromJson, type Scan } from "@/lib/adapters/database/client";
import { authorize, type WorkspaceContext } from "../context";
import { found } from "../errors";
import { asKey } from "../fields";
import type { ScanSummary } from "./request-scan";

export interface ScanView extends Pick<Scan, "id" | "progress" | "error" | "createdAt" | "finishedAt"> {
  status: "queued" | "running" | "done" | "failed" | "cancelled";
  summary: ScanSummary | null;
}

const toView = ({ status, summary, ...scan }: Scan): ScanView => ({
  ...scan,
  status: status as ScanView["status"],
  summary: fromJson(summary),
});

export async function getScan(ctx: WorkspaceContext, id: string): Promise<ScanView> {
  // Whoever may start a scan may see how it went.
  authorize(ctx, "scopes" in ctx.grant && ctx.grant.scopes.includes("scan") ? "scan" : "read");
  const where = { workspaceId: ctx.workspace.id, id: asKey(id) };
  return toView(found(await ctx.db.scan.findFirst({ where }), "That scan"));
}

export async function getLatestScan(ctx: WorkspaceContext): Promise<ScanView | null> {
  authorize(ctx, "read");
  const scan = await ctx.db.scan.findFirst({ where: { workspaceId: ctx.workspace.id }, orderBy: { id: "desc" } });
  return scan && toView(scan);
}
