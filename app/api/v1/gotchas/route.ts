import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { time } from "@/app/_server/api/schemas";
import { listGotchas } from "@/lib/services/dispatch/gotchas";

const gotcha = z.object({
  ...{ id: z.string(), repository: z.string(), paths: z.array(z.string()), lesson: z.string() },
  uses: z.int().describe("How many packets have carried it."),
  proposal: z.int().describe("Where it was learned."),
  archived_at: time.nullable(),
});

export const GET = apiRoute(
  {
    id: "listGotchas",
    method: "GET",
    path: "/gotchas",
    scopes: ["read"],
    summary: "List the lessons from repairs, most used first, and then the archived ones",
    reply: z.object({ gotchas: z.array(gotcha) }),
  },
  async (ctx) => ({
    gotchas: (await listGotchas(ctx)).map((one) => ({
      ...one,
      proposal: one.proposalNumber,
      archived_at: one.archivedAt,
    })),
  }),
);
