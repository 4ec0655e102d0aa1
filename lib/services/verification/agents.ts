import { agentInRole } from "../agents/settings";
import type { WorkspaceContext } from "../context";
import type { VerificationChoice } from "./view-types";

export type CycleAgents = VerificationChoice["agents"];

export async function agentsForCycle(ctx: WorkspaceContext): Promise<CycleAgents> {
  return {
    diagnose: await agentInRole(ctx, "diagnose"),
    fix: await agentInRole(ctx, "fix"),
    probe: await agentInRole(ctx, "review"),
  };
}
