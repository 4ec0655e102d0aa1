import type { Proposal } from "@/lib/adapters/database/client";
import type { Forge, Issue } from "@/lib/adapters/forge/forge";
import { parseIssueRef } from "@/lib/formats/ids";
import type { WorkspaceContext } from "../context";
import { forgeOf, requireRepository } from "../workspaces/repositories";
import { basisOf } from "./basis";

export const LABELS = { ready: "state:ready", inProgress: "state:in-progress", inReview: "state:in-review" } as const;
const TYPE_LABELS = ["type:qa-curation", "type:qa_curation"];

export interface TaskIssue {
  forge: Forge;
  issue: Issue;
}

/** The log names the issue best. Failing that, it is the one with the task's ID in its title. */
export async function findTaskIssue(ctx: WorkspaceContext, proposal: Proposal): Promise<TaskIssue | null> {
  const task = basisOf(proposal)?.task;
  if (!task) return null;
  const forge = forgeOf(ctx, await requireRepository(ctx, "specs"));

  const ref = parseIssueRef(task.issue ?? task.issueUrl?.replace(/^.*\/([^/]+\/[^/]+)\/issues\/(\d+)$/, "$1#$2") ?? "");
  const logged =
    ref &&
    (await forge.getIssue(ref, {
      title: `[${task.id}] ${task.title ?? ""}`.trim(),
      labels: ["type:qa-curation", LABELS.ready],
    }));
  // The task's other events name the issue by the log's URL, and tools join them on it.
  if (logged)
    return {
      forge,
      issue: { ...logged, url: /^https?:\/\/\S+$/.test(task.issueUrl ?? "") ? (task.issueUrl as string) : logged.url },
    };

  const titled = task.assignedRepository ? await forge.findIssues(task.assignedRepository, `[${task.id}]`) : [];
  const issue = titled.find(({ labels }) => labels.some((label) => TYPE_LABELS.includes(label))) ?? titled[0];
  return issue ? { forge, issue } : null;
}
