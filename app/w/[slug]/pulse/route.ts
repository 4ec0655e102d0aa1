import { sessionRoute } from "@/app/_server/routes";
import { getPulse } from "@/lib/services/workspaces/overview";

export const GET = sessionRoute(getPulse);
