import { tokenRoute } from "@/app/_server/routes";
import { listSettings } from "@/lib/services/config/settings";

export const GET = tokenRoute(async (ctx) => ({ settings: listSettings(ctx) }));
