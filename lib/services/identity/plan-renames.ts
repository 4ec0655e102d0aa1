import { fromJson } from "@/lib/adapters/database/client";
import { type Amendment, stepsOf } from "@/lib/engines/curation/amendment";
import { sortOut } from "@/lib/engines/identity/joins";
import type { Located } from "@/lib/engines/identity/locate";
import { afterLast } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import type { CurationEvidence } from "../curation/basis";
import { knownTests } from "../results/catalogue";
import { settle } from "./store-updates";

/** By `feature id`, the name that each renamed test has after every pass that merged. */
async function latestNames(ctx: WorkspaceContext): Promise<Map<string, string>> {
  const items = await ctx.db.proposalItem.findMany({
    where: {
      proposal: { workspaceId: ctx.workspace.id, kind: "curation", state: { in: ["merged", "emitted"] } },
      decision: "accepted",
      evidence: { path: ["finding", "kind"], equals: "rename" },
    },
    orderBy: { proposal: { number: "desc" } },
  });
  const names = new Map<string, string>();
  for (const { evidence, amendment } of items) {
    for (const step of stepsOf(fromJson<CurationEvidence>(evidence).finding, fromJson<Amendment>(amendment))) {
      if (step.kind !== "rename") continue;
      const { feature, testId } = step.subject;
      const renamed = `${feature} ${step.newId}`;
      names.set(`${feature} ${testId}`, names.get(renamed) ?? renamed);
    }
  }
  return names;
}

/** Carries a plan's test's history over a rename that a pass made, once the scanned plan shows it. */
export async function followPlanRenames(ctx: WorkspaceContext): Promise<void> {
  const latest = await latestNames(ctx);
  if (latest.size === 0) return;
  const concerned = new Set([...latest].flat());
  const planned = await ctx.db.planTest.findMany({
    where: { workspaceId: ctx.workspace.id, testId: { in: [...concerned].map((name) => afterLast(" ", name)) } },
    select: { featureId: true, testId: true },
  });
  const inPlans = new Set(planned.map(({ featureId, testId }) => `${featureId} ${testId}`));
  const tests = await knownTests(ctx);
  const located = tests.flatMap(({ id, origin, suite, title }): Located | [] => {
    const name = `${suite[0]} ${title}`;
    if (origin !== "plan" || !concerned.has(name)) return [];
    const identity = inPlans.has(name) ? name : (latest.get(name) ?? name);
    return { id, identity, isFormer: identity !== name, place: null, lapse: null };
  });
  const stored = new Map(
    located.map(({ id }) => [id, { place: null, lapse: null, continuesAs: tests[id]?.continuesAs ?? null }]),
  );
  await settle(ctx, tests, stored, sortOut(stored, located));
}
