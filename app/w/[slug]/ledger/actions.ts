"use server";

import { attemptIn } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { restoreEntry } from "@/lib/services/ledger/restore";

export async function restoreEntryAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => ({ goTo: `/w/${slug}/proposals/${(await restoreEntry(ctx, id)).number}` }));
}
