import { posix } from "node:path";
import { z } from "zod";
import type { Repository, Workspace } from "@/lib/adapters/database/client";
import { unique, uniqueBy } from "@/lib/engines/collections";
import { siteOf } from "@/lib/formats/repository-address";
import { recordActivity } from "../activity/record";
import { type Context, requireOwner, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { textField } from "../fields";
import { requestScan } from "../scan/request-scan";
import { inspectLocated } from "./inspect-repository";
import { type Located, locateAll, repositoryInput } from "./locate";
import type { RepositoryRow } from "./repositories";

export const DEMO_SLUG = "demo";

const repositoriesField = z.array(repositoryInput).min(1, "Give at least one repository.").max(50);
const LONGEST_NAME = 60;
const connectInput = z.object({
  name: textField("A name", LONGEST_NAME).regex(/^\P{Cc}*$/u, "A name must be one line."),
  repositories: repositoriesField,
});

/** What the activity, which every member reads, may say of a repository. */
export const forTheRecord = ({ sealedCredential, ...row }: RepositoryRow): object => ({
  ...row,
  hasCredential: sealedCredential !== null,
});

/** A credential can always be removed, even though the repository may be unreadable without it. */
function losingCredential(located: Located, stored: Repository[]): Repository | undefined {
  const { role, location, branch, forge, sealedCredential } = located;
  const known = stored.find((row) => row.role === role && row.location === location && row.forge === forge);
  const isOnlyChange = known?.sealedCredential && !sealedCredential && [known.defaultBranch, ""].includes(branch);
  return isOnlyChange ? known : undefined;
}

/** Pull requests and results are filed under a repository's name, so two repositories cannot share one. */
function withDistinctNames(rows: RepositoryRow[]): RepositoryRow[] {
  const homeOf = (row: RepositoryRow): string => siteOf(row) ?? row.location;
  return rows.map((row) => {
    const namesakes = rows.filter(({ name }) => name === row.name);
    const position = unique(namesakes.map(homeOf)).indexOf(homeOf(row));
    if (position === 0) return row;
    if (row.forge === "local") return { ...row, name: `${row.name}-${position + 1}` };
    throw new ServiceError("invalid", `Two of these are called ${row.name}. Connect them in separate workspaces.`);
  });
}

export async function inspectAll(ctx: Context, input: unknown, stored: Repository[] = []): Promise<RepositoryRow[]> {
  const repositories = parseInput(repositoriesField, input);
  for (const role of ["specs", "orchestration"]) {
    if (repositories.filter((repository) => repository.role === role).length > 1) {
      throw new ServiceError("invalid", `A workspace has at most one ${role} repository.`);
    }
  }
  const rows: RepositoryRow[] = [];
  for (const located of locateAll(ctx, repositories, stored)) {
    const { role, location, name, defaultBranch, forge, canPush } =
      losingCredential(located, stored) ?? (await inspectLocated(ctx, located));
    rows.push({ role, location, name, defaultBranch, forge, canPush, sealedCredential: located.sealedCredential });
  }
  return withDistinctNames(uniqueBy(rows, ({ role, location }) => `${role} ${location}`));
}

async function freeSlug({ db }: Context, name: string): Promise<string> {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const stem = words?.join("-") ?? "workspace";
  const taken = [DEMO_SLUG, ...(await db.workspace.findMany({ select: { slug: true } })).map(({ slug }) => slug)];
  let slug = stem;
  for (let number = 2; taken.includes(slug); number++) slug = `${stem}-${number}`;
  return slug;
}

export function createWorkspace(
  ctx: Context,
  fields: Pick<Workspace, "slug" | "name" | "isDemo">,
  repositories: RepositoryRow[],
): Promise<WorkspaceContext> {
  return ctx.db.$transaction(async (tx) => {
    const workspace = await tx.workspace.create({ data: { ...fields, repositories: { create: repositories } } });
    const inside: WorkspaceContext = { ...ctx, workspace, grant: { role: "admin" } };
    await recordActivity(tx, inside, {
      action: "settings.workspace_connected",
      summary: `Connected ${fields.name}`,
      detail: { repositories: repositories.map(forTheRecord) },
    });
    return inside;
  });
}

export async function connectWorkspace(ctx: Context, input: unknown): Promise<{ slug: string }> {
  requireOwner(ctx);
  const { name: given, repositories } = parseInput(connectInput, input);
  const rows = await inspectAll(ctx, repositories);
  const name = given || posix.basename(rows[0]?.name ?? "").slice(0, LONGEST_NAME);
  const inside = await ctx.locks.withLock("new workspace", async () =>
    createWorkspace(ctx, { slug: await freeSlug(ctx, name), name, isDemo: false }, rows),
  );
  await requestScan(inside, "connected");
  return { slug: inside.workspace.slug };
}
