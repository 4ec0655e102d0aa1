"use server";

import { attemptIn, textOf } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { addEndpoint, pauseEndpoint, removeEndpoint } from "@/lib/services/notifications/endpoints";
import { retrySend, testEndpoint } from "@/lib/services/notifications/sends";

export async function addEndpointAction(slug: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    const input = { url: textOf(form, "url"), format: textOf(form, "format"), topics: form.getAll("topics") };
    const { secret } = await addEndpoint(ctx, input);
    return secret
      ? { message: "Added. Copy its signing secret now: it is not shown again.", secret }
      : { message: "Added. Test it to see a message in the channel." };
  });
}

export async function testEndpointAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => ({ message: `${(await testEndpoint(ctx, id)).host} took the test message.` }));
}

export async function pauseEndpointAction(slug: string, id: string, isPaused: boolean): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => pauseEndpoint(ctx, id, isPaused));
}

export async function removeEndpointAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => removeEndpoint(ctx, id));
}

export async function retrySendAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => retrySend(ctx, id));
}
