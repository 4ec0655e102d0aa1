import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { listQuery, pageOf, readPage } from "@/app/_server/api/paging";
import { time } from "@/app/_server/api/schemas";
import { listDeliveries } from "@/lib/services/delivery/read";

const state = z.enum(["open", "closed", "merged", "emitted", "no_event"]);
const delivery = z.object({
  id: z.string(),
  number: z.int().describe("The pull request's number."),
  url: z.string().describe("The pull request's URL."),
  title: z.string(),
  branch: z.string(),
  state,
  objection: z.string().nullable().describe("Why it should not be merged now."),
  event_place: z.string().nullable(),
  proposal: z.int().nullable(),
  updated_at: time,
});

export const GET = apiRoute(
  {
    id: "listDeliveries",
    method: "GET",
    path: "/deliveries",
    scopes: ["read"],
    summary: "List the pull requests that Winnow follows, newest first",
    query: listQuery({ state: state.optional().describe("`merged` ones still need their event.") }),
    reply: pageOf(delivery),
  },
  (ctx, { query }) =>
    readPage(
      query,
      (table) => listDeliveries(ctx, table),
      (row) => ({
        ...row,
        event_place: row.eventPlace,
        proposal: row.proposalNumber,
        updated_at: row.updatedAt,
      }),
    ),
);
