import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { listQuery, pageOf, readPage } from "@/app/_server/api/paging";
import { time } from "@/app/_server/api/schemas";
import { listActivity } from "@/lib/services/activity/read";

const entry = z.object({
  id: z.int(),
  at: time,
  actor: z.string(),
  actor_type: z.string(),
  action: z.string().describe("As `area.what_happened`."),
  summary: z.string(),
  proposal: z.int().nullable(),
});

export const GET = apiRoute(
  {
    id: "listActivity",
    method: "GET",
    path: "/activity",
    scopes: ["read"],
    summary: "List who did what, newest first",
    query: listQuery({
      area: z.string().optional().describe("The part of an action before its dot, such as `review`."),
      actor: z.string().optional().describe("A type of actor, such as `user`, `token` or `system`."),
      proposal: z.coerce.number().int().min(1).optional(),
    }),
    reply: pageOf(entry),
  },
  (ctx, { query }) =>
    readPage(
      query,
      (table) => listActivity(ctx, table),
      (row) => ({
        ...row,
        actor: row.actorName,
        actor_type: row.actorType,
        proposal: row.proposalNumber,
      }),
    ),
);
