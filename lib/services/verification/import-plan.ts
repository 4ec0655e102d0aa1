import { fromJson } from "@/lib/adapters/database/client";
import { type PlanTest, readPlan } from "@/lib/formats/plan";
import { importScenarios } from "@/lib/formats/verification/import-plan";
import type { Scenario } from "@/lib/formats/verification/model";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { asKey } from "../fields";
import { wellFormed } from "./reading";

export interface ImportablePlan {
  /** Its feature's. */
  id: string;
  title: string;
  testCount: number;
}

export async function listImportablePlans(ctx: WorkspaceContext): Promise<ImportablePlan[]> {
  authorize(ctx, "read");
  return ctx.db.feature.findMany({
    where: { workspaceId: ctx.workspace.id, testCount: { gt: 0 } },
    select: { id: true, title: true, testCount: true },
    orderBy: { id: "asc" },
  });
}

/** From the plan as it was last scanned. `taken` are the ids that the request already has. */
export async function importPlan(ctx: WorkspaceContext, feature: string, taken: string[] = []): Promise<Scenario[]> {
  authorize(ctx, "draft");
  const rows = await ctx.db.planTest.findMany({
    where: { workspaceId: ctx.workspace.id, featureId: asKey(feature) },
    select: { detail: true },
    orderBy: { line: "asc" },
  });
  if (rows.length === 0) throw new ServiceError("not_found", `${feature} has no test plan in this workspace.`);
  const tests = rows.map(({ detail }) => fromJson<{ entry: PlanTest }>(detail).entry);
  return importScenarios({ feature, tests }, taken);
}

/** For a plan that is in none of the workspace's repositories. */
export function importPastedPlan(ctx: WorkspaceContext, text: string, taken: string[] = []): Scenario[] {
  authorize(ctx, "draft");
  return importScenarios(wellFormed(readPlan(Buffer.from(text)), "the plan"), taken);
}
