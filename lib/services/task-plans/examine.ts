import { randomUUID } from "node:crypto";
import type { CommitRef } from "@/lib/adapters/git/commit-source";
import { changedPaths, expandCommit } from "@/lib/adapters/git/history";
import { runGates } from "@/lib/engines/task-plans/gates";
import type { Survey } from "@/lib/engines/task-plans/gates/survey";
import { ownersAt } from "../proposals/owners";
import { keyOf, type PlanBasis, type PlanDocument, textOf } from "./basis";
import { readPlanFile, requirePlan } from "./plan-file";
import { surveyRepository } from "./survey";
import type { FindDocument } from "./survey-documents";

export interface Examination {
  head: CommitRef;
  path: string;
  document: PlanDocument;
}

/** Reads from git all that the gates need for the document as it stands. It is work for the engine thread. */
export async function examineTaskPlan({ head, path, document }: Examination): Promise<PlanBasis> {
  const plan = requirePlan(path, textOf(document));
  // A spec is usually committed with its plan, after `plan_head`, so documents always come from the head.
  let inHead: FindDocument | undefined;
  const finder = (inCommit: FindDocument): FindDocument => (inHead ??= inCommit);
  const surveyAt = (commit: string): Promise<Survey> =>
    surveyRepository({ ...head, commit }, plan, document.spec, { planPath: path, finder });
  const survey = await surveyAt(head.commit);

  /** Checking the plan at its own commit too tells its author's mistakes from what later commits did to it. */
  async function driftFrom(planHead: string): Promise<PlanBasis["drift"]> {
    const digits = planHead.toLowerCase();
    const commit = /^[0-9a-f]{4,64}$/.test(digits) ? await expandCommit(head.gitDir, digits) : null;
    if (commit === head.commit) return null;
    if (!commit) return { planHead, changedFiles: null, ownMisses: [] };
    return {
      planHead,
      changedFiles: (await changedPaths(head.gitDir, commit, head.commit)).length,
      ownMisses: runGates(plan, await surveyAt(commit)).flatMap(({ misses }) => misses.map(keyOf)),
    };
  }

  return {
    ...{ id: randomUUID(), head: head.commit, document, survey },
    ...(await readPlanFile(head, path)),
    owners: (await ownersAt(head))(path),
    drift: plan.planHead ? await driftFrom(plan.planHead) : null,
  };
}
