import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { setting } from "@/app/_server/api/schemas";
import { listSettings } from "@/lib/services/config/settings";

export const GET = apiRoute(
  {
    id: "listSettings",
    method: "GET",
    path: "/config",
    scopes: ["read"],
    summary: "List the settings",
    reply: z.object({ settings: z.array(setting) }),
  },
  async (ctx) => ({ settings: listSettings(ctx) }),
);
