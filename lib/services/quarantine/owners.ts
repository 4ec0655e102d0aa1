import type { KnownTest } from "@/lib/engines/health/history";
import type { WorkspaceContext } from "../context";
import { ownersAt } from "../proposals/owners";
import { mirrorOf } from "../workspaces/repositories";

export interface PossibleOwner {
  id: string;
  name: string;
  /** What a CODEOWNERS file may call them, in lower case. */
  handles: string[];
}

/** The workspace's members, by name. */
export async function possibleOwners(ctx: WorkspaceContext): Promise<PossibleOwner[]> {
  const users = await ctx.db.user.findMany({
    where: { OR: [{ isOwner: true }, { memberships: { some: { workspaceId: ctx.workspace.id } } }] },
    include: { identities: true },
    orderBy: { name: "asc" },
  });
  return users.map(({ id, name, email, identities }) => ({
    id,
    name,
    handles: [email, ...identities.flatMap(({ login, emails }) => [login && `@${login}`, ...emails])].flatMap(
      (handle) => handle?.toLowerCase() ?? [],
    ),
  }));
}

/** As the file writes them, teams included. They are only a suggestion, so any trouble just names nobody. */
export async function codeOwnersOf(ctx: WorkspaceContext, test: KnownTest): Promise<string[]> {
  const file = test.place?.file ?? test.file;
  const where = { workspaceId: ctx.workspace.id, name: test.repository };
  const repository = await ctx.db.repository.findFirst({ where });
  if (!file || !repository?.scannedCommit) return [];
  return ownersAt({ gitDir: mirrorOf(ctx, repository).gitDir, commit: repository.scannedCommit })
    .then((ownersOf) => ownersOf(file))
    .catch(() => []);
}
