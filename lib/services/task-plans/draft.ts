import { posix } from "node:path";
import { z } from "zod";
import { FINISHED_STATES } from "@/lib/engines/review/proposal";
import { messageOf } from "@/lib/formats/problem";
import { readTaskPlan } from "@/lib/formats/task-plan/read";
import { oneLine, shorten } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import { parseInput, ServiceError } from "../errors";
import { repositoryPath } from "../fields";
import { type StartedProposal, startProposal } from "../proposals/start";
import { codeRepository, fetchDefaultBranch } from "../workspaces/repositories";
import { KIND, type PlanRequest } from "./basis";
import { readPlanFile, requirePlan, requireSpec, uploadField } from "./plan-file";
import type { TaskPlanInput, UploadedFile } from "./view";

/** Where an upload goes unless it is given a path. */
const UPLOADS_FOLDER = "task-plans";

const planInput = z.object({
  repository: z.string().optional(),
  path: z.string().trim().optional(),
  plan: uploadField.optional(),
  spec: uploadField.optional(),
});
const planPath = repositoryPath("A plan's path").refine(
  (path) => /\.(?:ya?ml|json)$/i.test(path),
  "A plan is a .yaml, .yml or .json file.",
);

function pathFor(path: string | undefined, upload: UploadedFile | undefined): string {
  if (path) return parseInput(planPath, path);
  if (!upload) throw new ServiceError("invalid", "Upload a plan, or give its path in the repository.");
  return parseInput(planPath, `${UPLOADS_FOLDER}/${posix.basename(upload.name.replaceAll("\\", "/"))}`);
}

/** Creates the proposal and queues its gates. A malformed plan is refused here, before anything is stored. */
export async function draftTaskPlan(ctx: WorkspaceContext, input: TaskPlanInput): Promise<StartedProposal> {
  authorize(ctx, "draft");
  const { plan: upload, spec, ...place } = parseInput(planInput, input);
  const path = pathFor(place.path, upload);

  const repository = await codeRepository(ctx, place.repository);
  const ref = await fetchDefaultBranch(ctx, repository).catch((error: unknown) => {
    throw new ServiceError("blocked", messageOf(error));
  });
  const { file, obstacle } = await readPlanFile(ref, path);
  if (obstacle) throw new ServiceError("invalid", `${obstacle}.`);
  const original = (upload ?? file)?.text;
  if (original === undefined)
    throw new ServiceError("not_found", `${repository.name} has no ${path} on ${repository.defaultBranch}.`);
  const plan = requirePlan(upload?.name ?? path, original);
  if (upload && file && !readTaskPlan(file.text).ok)
    throw new ServiceError("conflict", `${path} is already there, and is not a task plan. Give another path.`);

  const request: PlanRequest = {
    path,
    document: {
      ...{ original, forkedFrom: file?.text ?? null, spec: spec ? requireSpec(spec) : null },
      ...{ history: [], bounces: 0, rulings: [] },
    },
  };
  const name = shorten(oneLine(plan.id) || posix.basename(path), 80);
  const fields = { kind: KIND, target: "code", repository: repository.name } as const;
  const record = {
    summary: `Submitted the task plan ${name}`,
    detail: { path, isUploaded: !!upload, spec: spec?.name },
  };
  return startProposal(ctx, { ...fields, ...record, title: `Task plan: ${name}`, request }, async (tx) => {
    const state = { notIn: [...FINISHED_STATES, "merged"] };
    const where = { ...fields, workspaceId: ctx.workspace.id, state, request: { path: ["path"], equals: path } };
    const open = await tx.proposal.findFirst({ where, select: { number: true } });
    if (open)
      throw new ServiceError("conflict", `Proposal #${open.number} for ${path} is still open. Amend or decline it.`);
    return undefined;
  });
}
