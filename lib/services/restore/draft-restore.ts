import { z } from "zod";
import { fromJson } from "@/lib/adapters/database/client";
import { FINISHED_STATES } from "@/lib/engines/review/proposal";
import { identityKey, identityOfPlanTest, type TestIdentity } from "@/lib/engines/review/test-change";
import { isFeatureId, isTestId } from "@/lib/formats/ids";
import { oneLine, shorten } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import { parseInput } from "../errors";
import { asKey, lineField, textField } from "../fields";
import { type StartedProposal, startProposal } from "../proposals/start";
import { targetOfTest } from "../proposals/target";

const isInsideRepository = (path: string): boolean => path.split("/").every((part) => !/^(\.{0,2}|\.git)$/i.test(part));
// Not trimmed, since the spaces around a title are part of it.
const nameField = z
  .string()
  .max(10_000)
  .refine((name) => asKey(name) === name, "A test's name has a character that cannot be stored.");

const restoreInput = z.object({
  /** By name. A plan's test is always in the specs repository. */
  repository: lineField("A repository", 300),
  /** The commit that removed the test, or any later one. Without it, the default branch as it is now. */
  commit: z
    .string()
    .regex(/^[0-9a-f]{7,64}$/, "That is not a commit id.")
    .optional(),
  test: z.union(
    [
      z.object({ feature: z.string().refine(isFeatureId), testId: z.string().refine(isTestId) }),
      z.object({
        file: lineField("A file", 1000).refine(isInsideRepository, "The file must be a path inside the repository."),
        suite: z.array(nameField).max(50),
        title: nameField,
      }),
    ],
    "Name the test by its feature and id, or by its file, suite and title.",
  ),
  reason: textField("A reason", 2000).default(""),
});
export type RestoreInput = z.input<typeof restoreInput>;

export interface RestoreRequest {
  test: TestIdentity;
  commit?: string;
  reason: string;
}

/** Creates the proposal and queues its drafting. If the test already has an open restore, gives that one. */
export async function draftRestore(ctx: WorkspaceContext, input: RestoreInput): Promise<StartedProposal> {
  authorize(ctx, "draft");
  const { repository, test: named, ...rest } = parseInput(restoreInput, input);
  const test: TestIdentity = "feature" in named ? identityOfPlanTest(named) : { origin: "code", ...named };
  const request: RestoreRequest = { ...rest, test };
  const target = await targetOfTest(ctx, { origin: test.origin, repository });
  const what = `“${shorten(oneLine(test.title), 80)}”`;
  const draft = {
    ...target,
    kind: "restore",
    title: `Restore ${what}`,
    summary: `Proposed to restore ${what}`,
    request,
  };
  return startProposal(ctx, draft, async (tx) => {
    const where = { ...target, workspaceId: ctx.workspace.id, kind: draft.kind };
    const open = await tx.proposal.findMany({
      where: { ...where, state: { notIn: [...FINISHED_STATES, "merged"] } },
      select: { number: true, request: true },
    });
    return open.find((other) => identityKey(fromJson<RestoreRequest>(other.request).test) === identityKey(test))
      ?.number;
  });
}
