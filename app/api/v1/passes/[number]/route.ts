import { apiRoute } from "@/app/_server/api/operation";
import { byNumber, pass } from "@/app/_server/api/schemas";
import { getPassStatus } from "@/lib/services/curation/pass-status";

export const GET = apiRoute(
  {
    id: "getPass",
    method: "GET",
    path: "/passes/{number}",
    scopes: ["read", "draft"],
    summary: "Get the state of a pass",
    params: byNumber,
    reply: pass,
    refusals: ["not_found"],
  },
  (ctx, { params }) => getPassStatus(ctx, params.number),
);
