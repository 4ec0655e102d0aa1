import { jsonBody, tokenRoute } from "@/app/_server/routes";
import { setSetting, unsetSetting } from "@/lib/services/config/settings";

export const PUT = tokenRoute<{ key: string }>(async (ctx, request, { key }) => {
  const body = (await jsonBody(request)) as { value?: unknown } | null;
  return setSetting(ctx, key, body?.value ?? null);
});

export const DELETE = tokenRoute<{ key: string }>((ctx, _request, { key }) => unsetSetting(ctx, key));
