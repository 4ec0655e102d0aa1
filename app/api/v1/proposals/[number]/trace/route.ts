import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { byNumber, time } from "@/app/_server/api/schemas";
import { readTrace } from "@/lib/services/dispatch/trace";

const LINES_PER_REPLY = 500;

const line = z.object({
  ...{ id: z.int(), at: time, kind: z.string(), actor: z.string(), summary: z.string(), detail: z.unknown() },
  task: z.string().nullable(),
});

export const GET = apiRoute(
  {
    id: "getTrace",
    method: "GET",
    path: "/proposals/{number}/trace",
    scopes: ["read"],
    summary: "Get the trace of the work that a plan handed to agent commands, oldest first",
    params: byNumber,
    query: z.strictObject({
      after: z.coerce
        .number()
        .int()
        .min(0)
        .max(2 ** 31 - 1)
        .optional()
        .describe("The id of the last line that you have."),
    }),
    reply: z.object({ lines: z.array(line).describe(`At most ${LINES_PER_REPLY}.`) }),
    refusals: ["not_found"],
  },
  async (ctx, { params, query }) => {
    const lines = await readTrace(ctx, params.number, { after: query.after, limit: LINES_PER_REPLY });
    return { lines: lines.map((one) => ({ ...one, task: one.unit })) };
  },
);
