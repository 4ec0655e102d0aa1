import { z } from "zod";
import { FINISHED_STATES } from "@/lib/engines/review/proposal";
import { isTaskId } from "@/lib/formats/ids";
import { checkRunOverrides } from "../config/layers";
import { authorize, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { type StartedProposal, startProposal } from "../proposals/start";
import { requireRepository } from "../workspaces/repositories";
import type { PassRequest } from "./basis";

export const draftPassInput = z.object({
  task: z
    .string()
    .trim()
    .toUpperCase()
    .refine((task) => task === "" || isTaskId(task), "A task ID looks like FEAT-2026-0070/T05.")
    .optional(),
  settings: z.record(z.string(), z.unknown()).default({}),
  candidates: z
    .array(z.string().regex(/^\w{1,64}$/))
    .min(1)
    .max(5000)
    .optional(),
});

/** Creates the pass and queues its drafting. */
export async function draftPass(ctx: WorkspaceContext, input: unknown): Promise<StartedProposal> {
  authorize(ctx, "draft");
  const { settings, candidates, ...given } = parseInput(draftPassInput, input);
  const task = given.task || null;
  const request: PassRequest = { overrides: checkRunOverrides(settings), only: candidates ?? null };
  await requireRepository(ctx, "specs");

  const title = task ? `Curation pass for ${task}` : "Curation pass";
  const summary = `Started a curation pass${task ? ` for ${task}` : ""}`;
  const draft = {
    kind: "curation",
    target: "specs",
    title,
    summary,
    task,
    request,
    overrides: request.overrides,
  } as const;
  return startProposal(ctx, draft, async (tx) => {
    // A merged pass has no more use for its task's branch, and may never get its event if a check fails.
    const where = { workspaceId: ctx.workspace.id, task, state: { notIn: [...FINISHED_STATES, "merged"] } };
    const open = task && (await tx.proposal.findFirst({ where }));
    if (open) throw new ServiceError("conflict", `${task} already has an open pass, proposal #${open.number}.`);
    return undefined;
  });
}
