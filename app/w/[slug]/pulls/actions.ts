"use server";

import { attemptIn, textOf } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { closePullRequest, mergePullRequest } from "@/lib/services/local-forge/merge";

export async function mergeAction(slug: string, number: number, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    const { deliveryId } = await mergePullRequest(ctx, number, {
      method: textOf(form, "method"),
      headCommit: textOf(form, "headCommit"),
    });
    return deliveryId ? { goTo: `/w/${slug}/deliveries/${deliveryId}` } : {};
  });
}

export async function closeAction(slug: string, number: number): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => closePullRequest(ctx, number));
}
