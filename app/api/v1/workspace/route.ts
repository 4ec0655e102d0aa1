import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { scan, showScan } from "@/app/_server/api/schemas";
import { workspaceUrl } from "@/lib/services/context";
import { getLatestScan } from "@/lib/services/scan/read-scan";
import { listRepositories } from "@/lib/services/workspaces/change-repositories";
import { REPOSITORY_ROLES } from "@/lib/services/workspaces/repositories";

const repository = z.object({
  role: z.enum(REPOSITORY_ROLES),
  name: z.string(),
  forge: z.string(),
  default_branch: z.string(),
  scanned_commit: z.string().nullable(),
  fetch_error: z.string().nullable(),
});

export const GET = apiRoute(
  {
    id: "getWorkspace",
    method: "GET",
    path: "/workspace",
    scopes: ["read"],
    summary: "Get the token's workspace, its repositories and its latest scan",
    reply: z.object({
      slug: z.string(),
      name: z.string(),
      url: z.url(),
      repositories: z.array(repository),
      latest_scan: scan.nullable(),
    }),
  },
  async (ctx) => {
    const latest = await getLatestScan(ctx);
    return {
      ...ctx.workspace,
      url: workspaceUrl(ctx),
      repositories: (await listRepositories(ctx)).map((row) => ({
        ...row,
        default_branch: row.defaultBranch,
        scanned_commit: row.scannedCommit,
        fetch_error: row.fetchError,
      })),
      latest_scan: latest && showScan(latest),
    };
  },
);
