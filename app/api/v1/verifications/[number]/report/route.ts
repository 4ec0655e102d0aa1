import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { byVerificationNumber } from "@/app/_server/api/verification";
import { exportReport, postReport } from "@/lib/services/verification/report";

const route = { path: "/verifications/{number}/report", params: byVerificationNumber };

export const GET = apiRoute(
  {
    ...route,
    id: "getVerificationReport",
    method: "GET",
    scopes: ["read"],
    summary: "Get a finished verification's report",
    reply: z.object({ markdown: z.string() }),
    refusals: ["not_found", "blocked"],
  },
  async (ctx, { params }) => ({ markdown: await exportReport(ctx, params.number) }),
);

export const POST = apiRoute(
  {
    ...route,
    id: "postVerificationReport",
    method: "POST",
    scopes: ["verify"],
    summary: "Post the report to the pull request, in place of any earlier one",
    reply: z.object({ pull_request: z.int() }),
    refusals: ["not_found", "blocked"],
  },
  async (ctx, { params }) => ({ pull_request: await postReport(ctx, params.number) }),
);
