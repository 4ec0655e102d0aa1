"use server";

import { attemptIn } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { retryOperation } from "@/lib/services/delivery/run-operation";
import { cancelScan, startScan } from "@/lib/services/scan/request-scan";

export async function startScanAction(slug: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => void (await startScan(ctx)));
}

export async function cancelScanAction(slug: string): Promise<ActionResult> {
  return attemptIn(slug, cancelScan);
}

export async function retryAction(slug: string, operationId: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => retryOperation(ctx, operationId));
}
