"use server";

import { attemptIn } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { startDispatch } from "@/lib/services/dispatch/start";
import { cancelDispatch, continueDispatch } from "@/lib/services/dispatch/steer";

export async function startDispatchAction(slug: string, number: number): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => startDispatch(ctx, number));
}

export async function continueDispatchAction(
  slug: string,
  number: number,
  question: number,
  choice: string,
): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => continueDispatch(ctx, number, { question, choice }));
}

export async function cancelDispatchAction(slug: string, number: number): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => cancelDispatch(ctx, number));
}
