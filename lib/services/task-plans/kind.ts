import { plural } from "@/lib/formats/text";
import type { ProposalKind } from "../proposals/kind";
import { targetIn } from "../proposals/target";
import { assess } from "./assess";
import { basisOf, KIND, requestOf } from "./basis";
import { checkDecision, obstacleTo } from "./blockers";
import { describePlan } from "./describe";
import { recordGatesStep } from "./gate-record";
import { gather } from "./gather";
import { outcomeOf } from "./outcome";
import { overviewOf } from "./overview";
import { undoRevision } from "./undo";

export const taskPlanKind: ProposalKind = {
  label: "Task plan",
  alsoReads: () => [],
  canStack: false,
  isOneDocument: true,
  gather,
  assess,
  checkDecision,
  overview: async (_ctx, proposal) => (proposal.basis === null ? null : overviewOf(proposal)),
  awaited: async (_tx, proposal) => obstacleTo(proposal),
  undo: undoRevision,
  branch: ({ id }) => `winnow/${KIND}/${id}`,
  title: (proposal) => `Plan ${plural(outcomeOf(proposal).plan.tasks.length, "task")}`,
  describe: async (...args) => describePlan(...args),
  whyEmpty: "The repository already has the plan as it was approved",
  testChanges: () => [],
  steps: (phase, proposal) => (phase === "withdraw" ? [] : [recordGatesStep(proposal, phase)]),

  async objections(ctx, proposal, sources) {
    const [head, approved] = [targetIn(sources, proposal)?.ref, basisOf(proposal)];
    if (!head || head.commit === approved.head) return [];
    const examination = { head, path: requestOf(proposal).path, document: approved.document };
    const basis = await ctx.engines.run("examineTaskPlan", examination);
    return outcomeOf(proposal, basis).openMisses.map(({ gate, message }) => `${gate}: ${message}`);
  },
};
