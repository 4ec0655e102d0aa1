"use server";

import { attemptIn, textOf } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { addAllowRule, removeAllowRule } from "@/lib/services/access/allow-list";
import { giveRole } from "@/lib/services/access/waiting";

export async function giveRoleAction(slug: string, userId: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => giveRole(ctx, userId, textOf(form, "role")));
}

export async function addAllowRuleAction(slug: string, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => addAllowRule(ctx, Object.fromEntries(form)));
}

export async function removeAllowRuleAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => removeAllowRule(ctx, id));
}
