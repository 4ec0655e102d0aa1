"use server";

import { attemptIn, textOf } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { consolidateCluster } from "@/lib/services/co-failures/consolidate";
import { readTableQuery } from "@/lib/services/table";

/** `scope` is the query of the page on which the cluster was seen. */
export async function consolidateAction(slug: string, scope: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    const { filters } = readTableQuery(Object.fromEntries(new URLSearchParams(scope)));
    const { number } = await consolidateCluster(ctx, textOf(form, "keep"), filters);
    return { goTo: `/w/${slug}/proposals/${number}` };
  });
}
