import type { Logger } from "pino";
import type { Database, Workspace } from "@/lib/adapters/database/client";
import type { Locks } from "@/lib/adapters/database/locks";
import type { Jobs } from "@/lib/adapters/jobs";
import type { Thread } from "@/lib/adapters/thread";
import { denial, type Grant, type Permission, type TokenScope } from "@/lib/engines/review/permissions";
import type { SignInProvider } from "./access/providers";
import { ServiceError } from "./errors";
import type { ReaderTasks } from "./intake/reader-tasks";
import type { ResultsCache } from "./results/cache";
import type { EngineTasks } from "./scan/engine-tasks";

/** What one process shares among its requests and jobs. */
export interface Runtime {
  db: Database;
  locks: Locks;
  jobs: Jobs;
  engines: Thread<EngineTasks>;
  /** Apart from the engines, so that uploads and scans do not wait for each other. */
  readers: Thread<ReaderTasks>;
  results: ResultsCache;
  log: Logger;
  dataDir: string;
  /** Without a trailing slash. */
  publicUrl: string;
  secret: string;
  signInProviders: SignInProvider[];
  /** Fires when the process starts to shut down. */
  closing: AbortSignal;
  now(): Date;
}

export interface UserActor {
  type: "user";
  id: string;
  name: string;
  email: string | null;
  isOwner: boolean;
  hasPassword: boolean;
  hasProvider: boolean;
}

export type Actor =
  | UserActor
  | { type: "token"; name: string; workspaceId: string; scopes: TokenScope[] }
  | { type: "webhook"; name: string; workspaceId: string }
  | { type: "system"; name: string };

export interface Context extends Runtime {
  actor: Actor;
}

export interface WorkspaceContext extends Context {
  workspace: Workspace;
  grant: Grant;
}

export const SYSTEM: Actor = { type: "system", name: "Winnow" };

export function systemContext(runtime: Runtime, workspace: Workspace): WorkspaceContext {
  return { ...runtime, actor: SYSTEM, workspace, grant: { role: "admin" } };
}

export function authorize(ctx: WorkspaceContext, permission: Permission): void {
  const denied = denial(ctx.grant, permission);
  if (denied) throw new ServiceError("forbidden", denied);
}

export function requireUser({ actor }: Context): UserActor {
  if (actor.type !== "user") throw new ServiceError("forbidden", "Only a signed-in person can do this.");
  return actor;
}

export const isOwner = ({ actor }: Context): boolean =>
  actor.type === "system" || (actor.type === "user" && actor.isOwner);

export function requireOwner(ctx: Context): void {
  if (!isOwner(ctx)) throw new ServiceError("forbidden", "Only the owner of this Winnow installation can do this.");
}

export const workspaceUrl = (ctx: WorkspaceContext): string => `${ctx.publicUrl}/w/${ctx.workspace.slug}`;
