import { jsonBody, tokenRoute } from "@/app/_server/routes";
import { emitEvent } from "@/lib/services/delivery/emit";

export const POST = tokenRoute(async (ctx, request) => {
  const { status, message, task, payload, departures } = await emitEvent(ctx, await jsonBody(request));
  return { status, message, task, payload, departures };
});
