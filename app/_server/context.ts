import { connection } from "next/server";
import { cache } from "react";
import { actorOfSession } from "@/lib/services/access/session";
import type { Context, UserActor, WorkspaceContext } from "@/lib/services/context";
import { ServiceError } from "@/lib/services/errors";
import { sharedRuntime } from "@/lib/services/shared-runtime";
import { enterWorkspace } from "@/lib/services/workspaces/enter";
import { auth } from "./auth";

export type UserContext = Context & { actor: UserActor };

export const userContext = cache(async (): Promise<UserContext> => {
  await connection();
  const runtime = sharedRuntime();
  const session = (await auth())?.winnow;
  const actor = session && (await actorOfSession(runtime, session));
  if (!actor) throw new ServiceError("unauthenticated", "You are signed out. Sign in again.");
  return { ...runtime, actor };
});

export const workspaceContext = cache(
  async (slug: string): Promise<WorkspaceContext> => enterWorkspace(await userContext(), String(slug)),
);
