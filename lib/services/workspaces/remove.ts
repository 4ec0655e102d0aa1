import { rm } from "node:fs/promises";
import { join } from "node:path";
import { removeFolder } from "@/lib/adapters/commands/folder";
import { cachesFolder } from "../commands/settings";
import { type Runtime, requireOwner, type WorkspaceContext } from "../context";
import { mirrorsFolder } from "./repositories";

export const demoFolder = ({ dataDir }: Pick<Runtime, "dataDir">): string => join(dataDir, "demo");

/** Removes what Winnow holds. A team's own repositories are left as they are; the demo's go with it. */
export async function removeWorkspace(ctx: WorkspaceContext): Promise<void> {
  requireOwner(ctx);
  const { id, slug, isDemo } = ctx.workspace;
  await ctx.locks.withLock(`scan ${id}`, () => ctx.db.workspace.deleteMany({ where: { id } }));
  for (const folder of [mirrorsFolder(ctx, id), ...(isDemo ? [demoFolder(ctx)] : [])]) {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  await removeFolder(cachesFolder(ctx, id));
  ctx.log.info({ workspace: slug, by: ctx.actor.name }, "Workspace removed");
}
