import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { byVerificationNumber, startedVerification } from "@/app/_server/api/verification";
import { addProbes } from "@/lib/services/verification/steer";

export const POST = apiRoute(
  {
    id: "addProbes",
    method: "POST",
    path: "/verifications/{number}/probes",
    scopes: ["verify"],
    summary: "Add probes to a verification. If it has ended, another starts with them",
    params: byVerificationNumber,
    body: z.strictObject({ yaml: z.string().describe("A list of scenarios, as in a request.") }),
    status: 202,
    reply: startedVerification,
    refusals: ["not_found", "conflict", "blocked"],
  },
  (ctx, { params, body }) => addProbes(ctx, params.number, body.yaml),
);
