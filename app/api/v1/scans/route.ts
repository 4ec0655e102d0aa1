import { tokenRoute } from "@/app/_server/routes";
import { startScan } from "@/lib/services/scan/request-scan";

export const POST = tokenRoute(async (ctx) => Response.json(await startScan(ctx), { status: 202 }));
