import { apiRoute } from "@/app/_server/api/operation";
import { pass } from "@/app/_server/api/schemas";
import { draftPass, draftPassInput } from "@/lib/services/curation/draft-pass";
import { getPassStatus } from "@/lib/services/curation/pass-status";

export const POST = apiRoute(
  {
    id: "draftPass",
    method: "POST",
    path: "/passes",
    scopes: ["draft"],
    summary: "Draft a curation pass for review",
    body: draftPassInput,
    status: 202,
    reply: pass,
    refusals: ["conflict", "blocked"],
  },
  async (ctx, { body }) => getPassStatus(ctx, (await draftPass(ctx, body)).number),
);
