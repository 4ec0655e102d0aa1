import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { byVerificationNumber } from "@/app/_server/api/verification";
import { readEvidence } from "@/lib/services/verification/evidence";

export const GET = apiRoute(
  {
    id: "getEvidence",
    method: "GET",
    path: "/verifications/{number}/evidence",
    scopes: ["read"],
    summary: "Get one file of a verification's evidence",
    params: byVerificationNumber,
    query: z.strictObject({ path: z.string().describe("As the verification lists it.") }),
    reply: z.object({ media_type: z.string(), base64: z.string() }),
    refusals: ["not_found"],
  },
  async (ctx, { params, query }) => {
    const { mediaType, content } = await readEvidence(ctx, params.number, query.path);
    return { media_type: mediaType, base64: content.toString("base64") };
  },
);
