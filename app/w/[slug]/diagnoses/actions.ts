"use server";

import { attemptIn, textOf } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import { pickCause } from "@/lib/services/diagnosis/causes";
import { startDiagnoses } from "@/lib/services/diagnosis/start";
import {
  approveDiagnosis,
  cancelDiagnosis,
  diagnoseOnDefaultBranch,
  startBisection,
} from "@/lib/services/diagnosis/steer";

export async function diagnoseAction(slug: string, test: number): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => void (await startDiagnoses(ctx, [test])));
}

export async function diagnoseTogetherAction(slug: string, tests: number[]): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => ({
    goTo: `/w/${ctx.workspace.slug}/diagnoses?tests=${(await startDiagnoses(ctx, tests)).join(",")}`,
  }));
}

export async function cancelDiagnosisAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => cancelDiagnosis(ctx, id));
}

export async function approveDiagnosisAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => approveDiagnosis(ctx, id));
}

export async function diagnoseOnDefaultBranchAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => diagnoseOnDefaultBranch(ctx, id));
}

export async function bisectAction(slug: string, id: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => startBisection(ctx, id));
}

export async function pickCauseAction(slug: string, test: number, form: FormData): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => pickCause(ctx, test, { cause: textOf(form, "cause"), note: textOf(form, "note") }));
}
