import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { setting, settingValue } from "@/app/_server/api/schemas";
import { setSetting, unsetSetting } from "@/lib/services/config/settings";

const byKey = z.object({ key: z.string().describe("The setting's key.") });

export const PUT = apiRoute(
  {
    id: "setSetting",
    method: "PUT",
    path: "/config/{key}",
    scopes: ["configure"],
    summary: "Set the workspace's value of a setting",
    params: byKey,
    body: z.object({ value: settingValue }),
    reply: setting,
  },
  (ctx, { params, body }) => setSetting(ctx, params.key, body.value),
);

export const DELETE = apiRoute(
  {
    id: "unsetSetting",
    method: "DELETE",
    path: "/config/{key}",
    scopes: ["configure"],
    summary: "Remove the workspace's value of a setting",
    params: byKey,
    reply: setting,
    refusals: ["invalid"],
  },
  (ctx, { params }) => unsetSetting(ctx, params.key),
);
