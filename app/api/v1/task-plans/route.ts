import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { namedText } from "@/app/_server/api/schemas";
import { draftTaskPlan } from "@/lib/services/task-plans/draft";

export const POST = apiRoute(
  {
    id: "draftTaskPlan",
    method: "POST",
    path: "/task-plans",
    scopes: ["draft"],
    summary: "Submit a task plan for review",
    body: z.strictObject({
      repository: z.string().optional().describe("Needed where the workspace has several code repositories."),
      path: z
        .string()
        .optional()
        .describe("Where the plan is in the repository, or where an upload is to be committed."),
      plan: namedText.optional().describe("YAML or JSON."),
      spec: namedText.optional().describe("A requirement spec, in place of the one that the plan links."),
    }),
    status: 202,
    reply: z.object({ number: z.int(), url: z.url() }),
    refusals: ["not_found", "conflict", "blocked"],
  },
  (ctx, { body }) => draftTaskPlan(ctx, body),
);
