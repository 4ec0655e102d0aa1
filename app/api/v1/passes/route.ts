import { jsonBody, tokenRoute } from "@/app/_server/routes";
import { draftPass } from "@/lib/services/curation/draft-pass";
import { getPassStatus } from "@/lib/services/curation/pass-status";

export const POST = tokenRoute(async (ctx, request) => {
  const { number } = await draftPass(ctx, await jsonBody(request));
  return Response.json(await getPassStatus(ctx, number), { status: 202 });
});
