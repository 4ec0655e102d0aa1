import { readBody } from "@/app/_server/body";
import { type Route, respond } from "@/app/_server/replies";
import { receiveWebhook } from "@/lib/services/incoming-webhook/receive";
import { sharedRuntime } from "@/lib/services/shared-runtime";

const MOST_MEGABYTES = 5;

/** A forge has no session or token. The service checks its signature of the body. */
export const POST: Route<{ slug: string }> = (request, route) =>
  respond(async () => {
    const delivery = { headers: request.headers, body: await readBody(request, MOST_MEGABYTES) };
    return receiveWebhook(sharedRuntime(), (await route.params).slug, delivery);
  });
