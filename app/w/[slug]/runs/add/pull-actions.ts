"use server";

import { attemptIn, textOf } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { pullNow, turnOffPull, turnOnPull } from "@/lib/services/artifacts/settings";

export async function turnOnPullAction(slug: string, repository: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => turnOnPull(ctx, { repository, pattern: textOf(form, "pattern") }));
}

export async function turnOffPullAction(slug: string, repository: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => turnOffPull(ctx, repository));
}

export async function pullNowAction(slug: string, repository: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => pullNow(ctx, repository));
}
