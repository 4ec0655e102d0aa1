"use server";

import { attemptIn } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { archiveGotcha, restoreGotcha } from "@/lib/services/dispatch/gotchas";

export async function archiveGotchaAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => archiveGotcha(ctx, id));
}

export async function restoreGotchaAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => restoreGotcha(ctx, id));
}
