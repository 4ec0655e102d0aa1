import type { Verification } from "@/lib/adapters/database/client";
import type { AgentRole } from "@/lib/formats/agents/packet";
import type { Program } from "../agents/hand-over";
import { programFor } from "../agents/run";
import { agentInRole } from "../agents/settings";
import type { CommandSettings } from "../commands/settings";
import type { WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import type { CycleHost } from "./cycle/host";
import type { VerificationChoice } from "./view-types";

export async function agentsForCycle(ctx: WorkspaceContext): Promise<VerificationChoice["agents"]> {
  return {
    diagnose: await agentInRole(ctx, "diagnose"),
    fix: await agentInRole(ctx, "fix"),
    probe: await agentInRole(ctx, "review"),
  };
}

export type Programs = Pick<CycleHost, "diagnoser" | "fixer" | "prober">;

/** It throws if a command that is asked for is missing, or may not run for the repository. */
export async function programsFor(
  ctx: WorkspaceContext,
  settings: CommandSettings,
  { fixer, wantsProbes }: Pick<Verification, "fixer" | "wantsProbes">,
): Promise<Programs> {
  const { diagnose, fix, probe } = await agentsForCycle(ctx);
  function program(name: string | null, role: AgentRole): Promise<Program> {
    if (name) return programFor(ctx, settings, name, [role]);
    throw new ServiceError("blocked", `No agent command has the ${role} role. An admin can add one in Settings.`);
  }
  return {
    diagnoser: diagnose && fixer !== "nobody" ? await program(diagnose, "diagnose") : null,
    fixer: fixer === "agent" ? await program(fix, "fix") : fixer === "person" ? "person" : null,
    prober: wantsProbes ? await program(probe, "review") : null,
  };
}
