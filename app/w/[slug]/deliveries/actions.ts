"use server";

import { attemptIn, textOf } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { emitEvent } from "@/lib/services/delivery/emit";
import { followMergedPullRequest } from "@/lib/services/delivery/follow-url";
import { setAsideDelivery } from "@/lib/services/delivery/set-aside";

export async function emitAction(slug: string, url: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    const { status, message } = await emitEvent(ctx, { url });
    // The page itself shows a recorded or a pending event.
    return status === "already_emitted" ? { message } : {};
  });
}

export async function followPullRequestAction(slug: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => ({
    goTo: `/w/${slug}/deliveries/${await followMergedPullRequest(ctx, textOf(form, "url"))}`,
  }));
}

export async function setAsideAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => setAsideDelivery(ctx, id));
}
