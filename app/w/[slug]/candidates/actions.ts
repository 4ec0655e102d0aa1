"use server";

import { attemptIn } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { bringBackCandidate } from "@/lib/services/proposals/rejections";

export async function bringBackAction(slug: string, key: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => bringBackCandidate(ctx, key));
}
