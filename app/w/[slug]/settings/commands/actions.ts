"use server";

import { attemptIn, textOf } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { wantedPage } from "@/lib/services/access/wanted-page";
import { disableCommands, emptyCache, enableCommands } from "@/lib/services/commands/settings";

export async function enableCommandsAction(slug: string, repository: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    await enableCommands(ctx, repository, {
      setUp: textOf(form, "setUp"),
      testCommand: textOf(form, "testCommand"),
      folder: textOf(form, "folder"),
      timeLimitMinutes: textOf(form, "timeLimitMinutes"),
      keepsCache: form.has("keepsCache"),
      variables: textOf(form, "variables").match(/[^\s,]+/g) ?? [],
      wrapper: textOf(form, "wrapper"),
      isDelegated: form.has("isDelegated"),
    });
    const next = wantedPage(textOf(form, "next"));
    return next === "/" ? { message: "Saved." } : { goTo: next };
  });
}

export async function disableCommandsAction(slug: string, repository: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => disableCommands(ctx, repository));
}

export async function emptyCacheAction(slug: string, repository: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    await emptyCache(ctx, repository);
    return { message: "The cache is empty. The next run downloads its dependencies again." };
  });
}
