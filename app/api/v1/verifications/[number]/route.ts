import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { byVerificationNumber, showVerification, verification } from "@/app/_server/api/verification";
import { evidenceOf } from "@/lib/engines/verification/report";
import { issuesOf, scenarioTableOf } from "@/lib/engines/verification/verdict";
import type { WorkspaceContext } from "@/lib/services/context";
import { cancelVerification } from "@/lib/services/verification/steer";
import { viewVerification } from "@/lib/services/verification/view";

const text = z.string();
const round = z.int().describe("0 before any fix, and then the number of fixes dispatched.");

const detailed = verification.extend({
  cycle_branch: text.describe("Where fixes go."),
  exit: z.object({ reason: text, message: text }).nullable(),
  phases: z.array(z.object({ phase: text, round, status: text, summary: text })),
  scenarios: z.array(
    z.object({ id: text, source: text, category: text.nullable(), priority: text, status: text, actual: text }),
  ),
  issues: z.array(
    z.object({ severity: text, confidence: z.number(), message: text, location: text, scenario: text.nullable() }),
  ),
  fixes: z.array(z.object({ round, by: text, commits: z.array(text), outcome: text, reason: text.nullable() })),
  evidence: z.array(z.object({ path: text, of: text, round })),
});

const route = { path: "/verifications/{number}", params: byVerificationNumber };

async function replyFor(ctx: WorkspaceContext, number: string): Promise<z.input<typeof detailed>> {
  const view = await viewVerification(ctx, number);
  const { state } = view;
  return {
    ...{ ...showVerification(ctx, view), cycle_branch: view.cycleBranch },
    ...{ exit: state?.exit ?? null, phases: state?.phases ?? [], fixes: state?.fixes ?? [] },
    scenarios: state
      ? scenarioTableOf(state).map(({ scenario, status, actual }) => ({ ...scenario, status, actual }))
      : [],
    issues: state ? issuesOf(state) : [],
    evidence: state ? evidenceOf(state) : [],
  };
}

export const GET = apiRoute(
  {
    ...route,
    id: "getVerification",
    method: "GET",
    scopes: ["read"],
    summary: "Get a verification with its phases, scenarios, issues and fixes",
    reply: detailed,
    refusals: ["not_found"],
  },
  (ctx, { params }) => replyFor(ctx, params.number),
);

export const DELETE = apiRoute(
  {
    ...route,
    id: "cancelVerification",
    method: "DELETE",
    scopes: ["verify"],
    summary: "Cancel a verification",
    reply: z.object({ status: z.literal("cancelled") }),
    refusals: ["not_found", "conflict"],
  },
  async (ctx, { params }) => {
    await cancelVerification(ctx, params.number);
    return { status: "cancelled" as const };
  },
);
