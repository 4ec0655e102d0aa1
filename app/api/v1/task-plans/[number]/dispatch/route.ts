import { z } from "zod";
import { bandTable, dispatchedTask, forecast, showForecast, waves } from "@/app/_server/api/dispatch";
import { apiRoute } from "@/app/_server/api/operation";
import { byNumber } from "@/app/_server/api/schemas";
import type { WorkspaceContext } from "@/lib/services/context";
import { startDispatch } from "@/lib/services/dispatch/start";
import { cancelDispatch } from "@/lib/services/dispatch/steer";
import { viewDispatch } from "@/lib/services/dispatch/view";
import { found } from "@/lib/services/errors";

const text = z.string();
const status = z
  .enum(["queued", "running", "blocked", "finished", "cancelled"])
  .describe("`blocked` waits for a person.");

const task = dispatchedTask.extend({
  status: z.enum(["waiting", "running", "asking", "failed", "done", "skipped", "held"]),
  ...{ wave: z.int(), tries: z.int(), commit: text.nullable() },
  files: z.object({ touched: z.array(text), stray: z.array(text), unused: z.array(text) }).nullable(),
});

const dispatch = z.object({
  ...{ status, progress: text.nullable(), repository: text, branch: text, base: text, head: text },
  ...{ forecast, dispatched: z.int(), table: bandTable, waves, tasks: z.array(task) },
  question: z.object({ kind: text, text, details: z.array(text) }).nullable(),
  pull_request: z.object({ number: z.int(), url: z.url() }).nullable(),
});

const route = { path: "/task-plans/{number}/dispatch", params: byNumber };

async function replyFor(ctx: WorkspaceContext, number: string): Promise<z.input<typeof dispatch>> {
  const { asking, tasks, table, pullRequest, ...view } = found(await viewDispatch(ctx, number), "That dispatch");
  return {
    ...{ ...view, forecast: showForecast(view.forecast), table: table.source, pull_request: pullRequest },
    tasks: tasks.map((one) => ({ ...one, files: one.check })),
    question: asking && { ...asking, kind: asking.question.kind },
  };
}

export const GET = apiRoute(
  {
    ...route,
    id: "getDispatch",
    method: "GET",
    scopes: ["read", "draft"],
    summary: "Get a dispatch with its tasks and its open question",
    reply: dispatch,
    refusals: ["not_found"],
  },
  (ctx, { params }) => replyFor(ctx, params.number),
);

export const POST = apiRoute(
  {
    ...route,
    id: "startDispatch",
    method: "POST",
    scopes: ["draft"],
    summary: "Dispatch an approved task plan, or go on with one that was cancelled",
    status: 202,
    reply: dispatch,
    refusals: ["not_found", "conflict", "blocked"],
  },
  async (ctx, { params }) => {
    await startDispatch(ctx, params.number);
    return replyFor(ctx, params.number);
  },
);

export const DELETE = apiRoute(
  {
    ...route,
    id: "cancelDispatch",
    method: "DELETE",
    scopes: ["draft"],
    summary: "Cancel a dispatch. Finished tasks stay on its branch",
    reply: dispatch,
    refusals: ["not_found", "conflict"],
  },
  async (ctx, { params }) => {
    await cancelDispatch(ctx, params.number);
    return replyFor(ctx, params.number);
  },
);
