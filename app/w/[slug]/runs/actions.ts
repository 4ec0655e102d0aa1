"use server";

import { attemptIn } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { deleteRun } from "@/lib/services/results/delete-run";

export async function deleteRunAction(slug: string, number: number): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    await deleteRun(ctx, number);
    return { goTo: `/w/${slug}/runs` };
  });
}
