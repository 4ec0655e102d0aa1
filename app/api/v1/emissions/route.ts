import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { emitEvent, emitInput } from "@/lib/services/delivery/emit";

export const POST = apiRoute(
  {
    id: "emitEvent",
    method: "POST",
    path: "/emissions",
    scopes: ["emit"],
    summary: "Record the event of a merged pull request, once",
    body: emitInput,
    reply: z.object({
      status: z.enum(["emitted", "already_emitted", "pending", "preview"]),
      message: z.string(),
      event_type: z.string(),
      task: z.string().nullable(),
      payload: z.record(z.string(), z.unknown()).describe("The event's payload."),
      departures: z.array(z.string()).describe("How the merge differs from what was approved."),
    }),
    refusals: ["not_found", "conflict", "blocked"],
  },
  async (ctx, { body }) => {
    const emission = await emitEvent(ctx, body);
    return { ...emission, payload: { ...emission.payload } };
  },
);
