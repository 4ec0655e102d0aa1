import { z } from "zod";
import type { AgentCommand as StoredAgent } from "@/lib/adapters/database/client";
import { unique } from "@/lib/engines/collections";
import { denial } from "@/lib/engines/review/permissions";
import { AGENT_ROLES, type AgentRole } from "@/lib/formats/agents/packet";
import { recordActivity } from "../activity/record";
import { enablingDenial, plainCommand, timeLimitField, variablesField } from "../commands/settings";
import { authorize, isOwner, type WorkspaceContext } from "../context";
import { found, parseInput, ServiceError } from "../errors";
import { asKey } from "../fields";

export interface Agent extends Omit<StoredAgent, "workspaceId" | "roles"> {
  roles: AgentRole[];
}

export const USUAL_MINUTES = 15;

const agentInput = z.object({
  name: z
    .string()
    .trim()
    .regex(/^[a-z\d][\w.-]{0,49}$/i, "A name is up to 50 letters, digits, dots, dashes and underscores."),
  command: plainCommand("The command").min(1, "The command is needed.").regex(/^.*$/, "The command must be one line."),
  roles: z
    .array(z.enum(AGENT_ROLES, `A role is one of ${AGENT_ROLES.join(", ")}.`))
    .min(1, "Choose at least one role.")
    .transform(unique),
  variables: variablesField.default([]),
  timeLimitMinutes: timeLimitField.default(USUAL_MINUTES),
});
export type AgentInput = Omit<z.input<typeof agentInput>, "roles"> & { roles: string[] };

async function agentsOf(ctx: WorkspaceContext, name?: string): Promise<Agent[]> {
  const where = { workspaceId: ctx.workspace.id, name };
  return (await ctx.db.agentCommand.findMany({
    where,
    omit: { workspaceId: true },
    orderBy: { name: "asc" },
  })) as Agent[];
}

/** What any member may know: which commands work can be handed to. */
export async function listAgents(ctx: WorkspaceContext, role?: AgentRole): Promise<Pick<Agent, "name" | "roles">[]> {
  const agents = (await agentsOf(ctx)).map(({ name, roles }) => ({ name, roles }));
  return agents.filter(({ roles }) => !role || roles.includes(role));
}

/** The command for a fixed role: the first by name, with those that do not also edit ahead of the rest, or alone. */
export async function agentInRole(
  ctx: WorkspaceContext,
  role: AgentRole,
  { isDedicated = false } = {},
): Promise<string | null> {
  const agents = await listAgents(ctx, role);
  return (agents.find(({ roles }) => !roles.includes("edit")) ?? (isDedicated ? null : agents[0]))?.name ?? null;
}

export async function listAgentSettings(ctx: WorkspaceContext): Promise<Agent[]> {
  authorize(ctx, "administer");
  return agentsOf(ctx);
}

export async function requireAgent(ctx: WorkspaceContext, name: string): Promise<Agent> {
  const [agent] = await agentsOf(ctx, asKey(name));
  return found(agent, `The agent command "${name}"`);
}

/** Why the actor cannot define a command, or change this one. It takes the authority that a repository's commands do. */
export async function definingDenial(ctx: WorkspaceContext, agent?: Agent): Promise<string | null> {
  const where = { workspaceId: ctx.workspace.id, isDelegated: true };
  const isDelegated = (await ctx.db.commandSettings.count({ where })) > 0;
  const denied = denial(ctx.grant, "administer") ?? enablingDenial(ctx, { isDelegated });
  if (denied || isOwner(ctx) || !agent?.variables.length) return denied;
  return "This command is given variables from the server, so only the installation's owner can change it.";
}

async function store(ctx: WorkspaceContext, input: AgentInput, before?: Agent): Promise<void> {
  const denied = await definingDenial(ctx, before);
  if (denied) throw new ServiceError("forbidden", denied);
  const agent = parseInput(agentInput, input);
  if (agent.variables.length > 0 && !isOwner(ctx))
    throw new ServiceError("forbidden", "Only the installation's owner can allow variables.");
  const data = { ...agent, workspaceId: ctx.workspace.id, isOwners: isOwner(ctx) };
  await ctx.db.$transaction(async (tx) => {
    const { count } = before
      ? await tx.agentCommand.updateMany({ where: { workspaceId: data.workspaceId, name: data.name }, data })
      : await tx.agentCommand.createMany({ data, skipDuplicates: true });
    if (count === 0)
      throw new ServiceError(
        "conflict",
        `An agent command named ${agent.name} ${before ? "no longer" : "already"} exists.`,
      );
    await recordActivity(tx, ctx, {
      action: before ? "agent.changed" : "agent.added",
      summary: `${before ? "Changed" : "Added"} the agent command ${agent.name}`,
      detail: agent,
    });
  });
}

export const addAgent = (ctx: WorkspaceContext, input: AgentInput): Promise<void> => store(ctx, input);

/** Plans refer to a command by its name, so that stays. */
export async function changeAgent(ctx: WorkspaceContext, name: string, input: Omit<AgentInput, "name">): Promise<void> {
  authorize(ctx, "administer");
  await store(ctx, { ...input, name }, await requireAgent(ctx, name));
}

export async function removeAgent(ctx: WorkspaceContext, name: string): Promise<void> {
  authorize(ctx, "administer");
  await requireAgent(ctx, name);
  await ctx.db.$transaction(async (tx) => {
    await tx.agentCommand.deleteMany({ where: { workspaceId: ctx.workspace.id, name } });
    await recordActivity(tx, ctx, { action: "agent.removed", summary: `Removed the agent command ${name}` });
  });
}
