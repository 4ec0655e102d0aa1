import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { scan, showScan } from "@/app/_server/api/schemas";
import { getScan } from "@/lib/services/scan/read-scan";

export const GET = apiRoute(
  {
    id: "getScan",
    method: "GET",
    path: "/scans/{id}",
    scopes: ["read", "scan"],
    summary: "Get a scan's status and counts",
    params: z.object({ id: z.string() }),
    reply: scan,
    refusals: ["not_found"],
  },
  async (ctx, { params }) => showScan(await getScan(ctx, params.id)),
);
