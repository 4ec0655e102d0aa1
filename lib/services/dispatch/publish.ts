import { describeWork } from "@/lib/engines/dispatch/description";
import { unlinked } from "@/lib/formats/markdown-text";
import { oneLine, shorten } from "@/lib/formats/text";
import { workspaceUrl } from "../context";
import { ensurePullRequest } from "../delivery/branch";
import { forgeOf } from "../workspaces/repositories";
import type { Checkpoint, Job } from "./store";

const LONGEST_TITLE = 200;

/** Null where no task left a commit. */
export async function publish({ ctx, repository, terms, checkpoint }: Job): Promise<Checkpoint["pullRequest"]> {
  const { branch, base, plan } = terms;
  if (checkpoint.head === base) return null;
  const marker = `<!-- winnow dispatch ${ctx.workspace.id} ${terms.number} -->`;
  const lead = `${marker}\n\nAgent commands did this work from an [approved task plan](${workspaceUrl(ctx)}/proposals/${terms.number}). No person has reviewed the code yet.\n\n`;
  const { number, url } = await ensurePullRequest(ctx, repository, {
    ...{ branch, marker, baseBranch: repository.defaultBranch },
    title: unlinked(shorten(oneLine(`Carry out the task plan ${plan.id}`), LONGEST_TITLE)),
    body: lead + describeWork(checkpoint.progress, forgeOf(ctx, repository).bodyLimit - lead.length),
  });
  return { number, url };
}
