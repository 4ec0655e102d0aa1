import { storableText } from "@/lib/adapters/database/client";
import { type AgentRole, rolesFor, type Work } from "@/lib/formats/agents/packet";
import type { Reports } from "@/lib/formats/agents/report";
import { wordsOf } from "@/lib/formats/command-line";
import type { CommandSession } from "../commands/run";
import type { CommandSettings } from "../commands/settings";
import type { WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { type Answer, handOver, type Program } from "./hand-over";
import { requireAgent } from "./settings";

export type AgentRun<Report> = Answer<Report> & { logId: string };

/** It throws unless the command has one of the roles, and may run for the repository. */
export async function programFor(
  ctx: WorkspaceContext,
  { repository, isDelegated }: CommandSettings,
  name: string,
  roles: AgentRole[],
): Promise<Program> {
  const agent = await requireAgent(ctx, name);
  if (!roles.some((role) => agent.roles.includes(role)))
    throw new ServiceError("blocked", `The agent command ${agent.name} does not have the ${roles.join(" or ")} role.`);
  if (!agent.isOwners && !isDelegated) {
    const why = `the installation's owner has not let admins choose what runs for ${repository}`;
    throw new ServiceError("blocked", `An admin defined the agent command ${agent.name}, and ${why}.`);
  }
  const { variables, timeLimitMinutes } = agent;
  return { name, words: wordsOf(agent.command) ?? [], variables, timeLimitMs: timeLimitMinutes * 60_000, repository };
}

/**
 * Hands work to a command, in the session's checkout as it stands. For callers that have checked their own permission.
 * It throws only if the command may not be given this work.
 */
export async function runAgent<Given extends Work>(
  ctx: WorkspaceContext,
  session: CommandSession,
  name: string,
  work: Given,
): Promise<AgentRun<Reports[Given["kind"]]>> {
  const program = await programFor(ctx, session.settings, name, rolesFor(work));
  const { result, ...answer } = await handOver(session, program, work, storableText);
  return { ...answer, logId: result.id };
}
