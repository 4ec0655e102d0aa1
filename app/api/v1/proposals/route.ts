import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { listQuery, pageOf, readPage } from "@/app/_server/api/paging";
import { proposalState, time } from "@/app/_server/api/schemas";
import { PROPOSAL_STATES } from "@/lib/engines/review/proposal";
import { workspaceUrl } from "@/lib/services/context";
import { listProposals } from "@/lib/services/proposals/list";

const proposal = z.object({
  number: z.int(),
  url: z.url(),
  title: z.string(),
  state: proposalState,
  items: z.int(),
  decided: z.int(),
  created_by: z.string(),
  updated_at: time,
});

export const GET = apiRoute(
  {
    id: "listProposals",
    method: "GET",
    path: "/proposals",
    scopes: ["read"],
    summary: "List proposals, newest first",
    query: listQuery({
      state: z
        .enum(["open", ...PROPOSAL_STATES])
        .optional()
        .describe("`open` is any but `emitted` and `declined`."),
    }),
    reply: pageOf(proposal),
  },
  (ctx, { query }) =>
    readPage(
      query,
      (table) => listProposals(ctx, table),
      (row) => ({
        ...row,
        url: `${workspaceUrl(ctx)}/proposals/${row.number}`,
        created_by: row.createdBy,
        updated_at: row.updatedAt,
      }),
    ),
);
