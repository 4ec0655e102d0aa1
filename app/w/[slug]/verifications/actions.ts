"use server";

import { attemptIn } from "@/app/_server/actions";
import type { ActionResult } from "@/components/ui/use-action";
import type { Scenario } from "@/lib/formats/verification/model";
import { importPastedPlan, importPlan } from "@/lib/services/verification/import-plan";
import { postReport } from "@/lib/services/verification/report";
import { runVerificationAgain, type Started, startVerification } from "@/lib/services/verification/start";
import {
  addProbes,
  approveVerification,
  cancelVerification,
  declareFix,
  endWithoutFix,
  judgeScenario,
} from "@/lib/services/verification/steer";
import { suggestRequest } from "@/lib/services/verification/suggest";
import type { RequestSuggestion, SubjectInput, VerificationInput } from "@/lib/services/verification/view-types";

const opening = (slug: string, { number }: Started): { goTo: string } => ({
  goTo: `/w/${slug}/verifications/${number}`,
});

export async function suggestRequestAction(
  slug: string,
  subject: SubjectInput,
): Promise<ActionResult<RequestSuggestion>> {
  return attemptIn(slug, async (ctx) => ({ value: await suggestRequest(ctx, subject) }));
}

export async function importPlanAction(
  slug: string,
  feature: string,
  taken: string[],
): Promise<ActionResult<Scenario[]>> {
  return attemptIn(slug, async (ctx) => ({ value: await importPlan(ctx, feature, taken) }));
}

export async function importPastedPlanAction(
  slug: string,
  text: string,
  taken: string[],
): Promise<ActionResult<Scenario[]>> {
  return attemptIn(slug, async (ctx) => ({ value: importPastedPlan(ctx, text, taken) }));
}

export async function startVerificationAction(slug: string, input: VerificationInput): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => opening(slug, await startVerification(ctx, input)));
}

export async function runVerificationAgainAction(slug: string, cycle: number): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => opening(slug, await runVerificationAgain(ctx, cycle)));
}

export async function approveVerificationAction(slug: string, cycle: number, head: string): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => approveVerification(ctx, cycle, head));
}

export async function cancelVerificationAction(slug: string, cycle: number): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => cancelVerification(ctx, cycle));
}

export async function declareFixAction(slug: string, cycle: number): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => declareFix(ctx, cycle));
}

export async function endWithoutFixAction(slug: string, cycle: number): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => endWithoutFix(ctx, cycle));
}

export async function judgeScenarioAction(
  slug: string,
  cycle: number,
  scenario: string,
  hasPassed: boolean,
  note: string,
): Promise<ActionResult> {
  return attemptIn(slug, (ctx) => judgeScenario(ctx, cycle, { scenario, hasPassed, note }));
}

/** After a cycle's end, it leads to the one that the probes start. */
export async function addProbesAction(slug: string, cycle: number, yaml: string): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => {
    const joined = await addProbes(ctx, cycle, yaml);
    return joined.number === cycle ? { message: "They will run when the cycle goes on." } : opening(slug, joined);
  });
}

export async function postReportAction(slug: string, cycle: number): Promise<ActionResult> {
  return attemptIn(slug, async (ctx) => ({ message: `Posted to pull request #${await postReport(ctx, cycle)}.` }));
}
