import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { startScan } from "@/lib/services/scan/request-scan";

export const POST = apiRoute(
  {
    id: "startScan",
    method: "POST",
    path: "/scans",
    scopes: ["scan"],
    summary: "Start a scan, or join one that is waiting",
    status: 202,
    reply: z.object({ id: z.string() }),
  },
  startScan,
);
