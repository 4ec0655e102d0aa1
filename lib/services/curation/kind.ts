import { z } from "zod";
import { fromJson } from "@/lib/adapters/database/client";
import { amendmentFault } from "@/lib/engines/curation/amendment";
import { CURATION_TASK_TYPE } from "@/lib/engines/curation/tasks";
import { IN_FLIGHT_STATES } from "@/lib/engines/review/proposal";
import { writePullRequestBody } from "@/lib/formats/curation-report";
import { testKey } from "@/lib/formats/ids";
import { featureOfPlanPath } from "@/lib/formats/paths";
import { plural } from "@/lib/formats/text";
import type { WorkspaceContext } from "../context";
import { NeedsInput } from "../delivery/operation";
import { parseInput, ServiceError } from "../errors";
import { textField } from "../fields";
import type { LoadedProposal, ProposalKind } from "../proposals/kind";
import { rejectedFingerprints } from "../proposals/rejections";
import { WITH_ITEMS } from "../proposals/store";
import { settingsFrom } from "../proposals/target";
import { assessPass } from "./assess";
import { basisOf, type CurationEvidence, itemsOf, type PassRequest } from "./basis";
import { claimsOfPass } from "./claims";
import { escalatePass } from "./escalation";
import type { Selection } from "./gather";
import { inspectMergedPass } from "./merged-pass";
import { objectionsToPass } from "./objections";
import { branchOfPass, outcomeOf, reportOfPass } from "./pass-report";
import { removalsOfPass } from "./removals";
import { findTaskIssue } from "./task-issue";
import { taskSteps } from "./task-steps";
import { testChangesOfPass } from "./test-changes";

const testField = z.object({ feature: z.string(), testId: z.string() });
const amendmentInput = z.strictObject({
  action: z.enum(["dedup", "retire_orphan", "consolidate", "rename", "relink"]).optional(),
  survivor: testField.optional(),
  leaveOut: z.array(testField).optional(),
  covers: textField("Covers", 10_000).min(1, "Covers cannot be empty.").optional(),
  expected: textField("Expected", 10_000).min(1, "Expected cannot be empty.").optional(),
  newId: textField("A test id", 200).optional(),
});

async function selectionFor(ctx: WorkspaceContext, proposal: LoadedProposal): Promise<Selection> {
  if (basisOf(proposal)) {
    return {
      for: "refresh",
      testsByFingerprint: new Map(
        itemsOf(proposal).map(({ finding }) => [finding.fingerprint, finding.tests.map(testKey)]),
      ),
    };
  }
  const where = { workspaceId: ctx.workspace.id, kind: proposal.kind, state: { in: IN_FLIGHT_STATES } };
  const inFlight = await ctx.db.proposal.findMany({ where, include: WITH_ITEMS });
  const busy = inFlight.flatMap((other) =>
    assessPass(other).edits.flatMap(({ path }) => featureOfPlanPath(path) ?? []),
  );
  return { for: "draft", only: fromJson<PassRequest>(proposal.request).only, busyFeatures: new Set(busy) };
}

export const curationKind: ProposalKind = {
  label: "Curation pass",
  alsoReads: () => ["orchestration"],
  canStack: false,
  claims: claimsOfPass,
  assess: assessPass,
  removals: removalsOfPass,
  branch: branchOfPass,
  steps: taskSteps,
  objections: objectionsToPass,
  testChanges: testChangesOfPass,
  inspectMerge: inspectMergedPass,
  escalate: escalatePass,

  async gather(ctx, proposal, sources) {
    const { commits } = sources;
    const settings = settingsFrom(ctx, proposal, sources, fromJson<PassRequest>(proposal.request).overrides);
    const [rejected, selection] = [await rejectedFingerprints(ctx), await selectionFor(ctx, proposal)];
    const query = { commits, settings, now: ctx.now(), task: proposal.task, rejected, selection };
    const { items, basis, registryProblem } = await ctx.engines.run("gatherPass", query);

    // How the pass began is part of its record, and stays as it was. Its task's issue may be logged only later.
    const first = basisOf(proposal);
    if (first) {
      const task = first.task?.issue || first.task?.issueUrl ? first.task : (basis.task ?? first.task);
      return { items, settings, basis: { ...basis, scan: first.scan, task } };
    }
    if (registryProblem) {
      const { file, line, message } = registryProblem;
      throw new NeedsInput(`The registry of ${proposal.task} cannot be read. ${file}, line ${line}: ${message}`);
    }
    if (basis.task?.type && basis.task.type !== CURATION_TASK_TYPE) {
      throw new NeedsInput(
        `${proposal.task} is of the type ${basis.task.type}, not ${CURATION_TASK_TYPE}. Decline this pass, and choose another task.`,
        { isQuiet: true },
      );
    }
    return { items, settings, basis };
  },

  checkAmendment(item, input) {
    const amendment = parseInput(amendmentInput, input);
    const fault = amendmentFault(fromJson<CurationEvidence>(item.evidence).finding, amendment);
    if (fault) throw new ServiceError("invalid", fault);
    return amendment;
  },

  title(proposal) {
    const changes = plural(outcomeOf(proposal).accepted.length, "change");
    return `${proposal.task ? `[${proposal.task}] ` : ""}Curate the regression suite: ${changes}`;
  },

  async describe(ctx, proposal, bodyLimit) {
    const report = reportOfPass(ctx, proposal, (await findTaskIssue(ctx, proposal))?.issue ?? null);
    return writePullRequestBody(report, bodyLimit);
  },
};
