import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { byNumber, namedText, proposalState } from "@/app/_server/api/schemas";
import { GATES } from "@/lib/engines/task-plans/model";
import { type WorkspaceContext, workspaceUrl } from "@/lib/services/context";
import { amendTaskPlan } from "@/lib/services/task-plans/amend";
import { viewTaskPlan } from "@/lib/services/task-plans/overview";

const miss = z.object({
  task: z.string().nullable(),
  file: z.string().nullable().describe("Null for the plan itself."),
  line: z.int(),
  message: z.string(),
  flagged: z.boolean().describe("A person chose to go on with it."),
});

const check = z.object({
  path: z.string(),
  text: z.string().describe("With its amendments."),
  version: z.int(),
  standing: z.enum(["passed", "bounced", "needs_decision", "stale", "flagged"]),
  bounces: z.int(),
  gates: z.array(
    z.object({
      gate: z.enum(GATES),
      verdict: z.enum(["pass", "bounce", "skipped"]),
      reason: z.string().nullable().describe("Why it was skipped."),
      misses: z.array(miss),
    }),
  ),
  waves: z.array(z.array(z.string())),
});

const reply = z.object({
  number: z.int(),
  url: z.url(),
  state: proposalState,
  plan: check.nullable().describe("Null until the gates have run."),
});

async function replyFor(ctx: WorkspaceContext, number: string | number): Promise<z.input<typeof reply>> {
  const { overview, ...proposal } = await viewTaskPlan(ctx, number);
  return {
    ...proposal,
    url: `${workspaceUrl(ctx)}/proposals/${proposal.number}`,
    plan: overview && {
      ...overview,
      waves: overview.schedule.waves,
      gates: overview.gates.map((gate) => ({
        ...gate,
        misses: gate.misses.map((found) => ({ ...found, flagged: found.isFlagged })),
      })),
    },
  };
}

export const GET = apiRoute(
  {
    id: "getTaskPlan",
    method: "GET",
    path: "/task-plans/{number}",
    scopes: ["read", "draft"],
    summary: "Get a task plan with its gates and waves",
    params: byNumber,
    reply,
    refusals: ["not_found"],
  },
  (ctx, { params }) => replyFor(ctx, params.number),
);

export const PUT = apiRoute(
  {
    id: "resubmitTaskPlan",
    method: "PUT",
    path: "/task-plans/{number}",
    scopes: ["draft"],
    summary: "Submit a new text of a task plan",
    params: byNumber,
    body: z.strictObject({
      text: z.string(),
      spec: namedText.optional().describe("In place of the spec that the plan had."),
      version: z.int().describe("Of the text that this one was made from. Later amendments are merged in."),
    }),
    reply,
    refusals: ["not_found", "conflict", "blocked"],
  },
  async (ctx, { params, body }) => {
    await amendTaskPlan(ctx, params.number, { type: "submit", ...body });
    return replyFor(ctx, params.number);
  },
);
