import { z } from "zod";
import { unique } from "@/lib/engines/collections";
import { currentId, type KnownTest } from "@/lib/engines/health/history";
import { FINISHED_STATES } from "@/lib/engines/review/proposal";
import { oneLine, plural, shorten } from "@/lib/formats/text";
import { authorize, type WorkspaceContext } from "../context";
import { found, parseInput, ServiceError } from "../errors";
import { lineField, textField } from "../fields";
import { type StartedProposal, startProposal } from "../proposals/start";
import { targetOfTest } from "../proposals/target";
import { knownTests } from "../results/catalogue";
import { type RemovalRequest, testIdsOf } from "./basis";

const MOST_TESTS = 500;

const removalInput = z.object({
  /** By their ids in the results. */
  tests: z
    .array(z.int())
    .min(1, "Choose a test to remove.")
    .max(MOST_TESTS, `One proposal removes at most ${MOST_TESTS} tests.`),
  reason: textField("A reason", 2000).min(1, "Say why the test should go."),
  /** The test that stays, and makes these redundant. */
  keep: z.int().optional(),
  /** Where history chose them, the period of the runs that did, which the backtest leaves out. */
  chosenFrom: z.object({ from: z.number(), to: z.number() }).nullable().default(null),
  /** A second draft with the same key gives the first one's proposal, even if that has ended. */
  onceKey: lineField("A key", 200).optional(),
});
export type RemovalInput = z.input<typeof removalInput>;

/** Creates the proposal and queues its drafting. If an open removal already has all these tests, gives that one. */
export async function draftRemoval(ctx: WorkspaceContext, input: RemovalInput): Promise<StartedProposal> {
  authorize(ctx, "draft");
  const { onceKey, ...asked } = parseInput(removalInput, input);
  const known = await knownTests(ctx);
  const testOf = (id: number): KnownTest => found(known[currentId(known, id)], "That test");
  const tests = unique(asked.tests.map(testOf));
  const kept = asked.keep === undefined ? undefined : testOf(asked.keep);
  const first = tests[0] as KnownTest;
  if (kept && tests.includes(kept)) throw new ServiceError("invalid", "The test that is kept cannot also be removed.");
  const isElsewhere = ({ origin, repository }: KnownTest): boolean =>
    origin !== first.origin || (origin === "code" && repository !== first.repository);
  if (tests.some(isElsewhere) || (kept && isElsewhere(kept)))
    throw new ServiceError("invalid", "These tests are not all in one repository, or not all in plans.");

  const request: RemovalRequest = { ...asked, tests: tests.map(({ id }) => id), keep: kept?.id };
  const titles = unique(tests.map((test) => (test.place ?? test).title));
  const what = titles.length === 1 ? `“${shorten(oneLine(titles[0] ?? ""), 80)}”` : plural(titles.length, "test");
  const draft = {
    ...(await targetOfTest(ctx, first)),
    kind: "removal",
    title: `Remove ${what}`,
    summary: `Proposed the removal of ${what}`,
    test: first.id,
    request,
    onceKey,
  };
  return startProposal(ctx, draft, async (tx) => {
    const where = { workspaceId: ctx.workspace.id, kind: draft.kind, state: { notIn: [...FINISHED_STATES, "merged"] } };
    const select = { number: true, request: true, items: { select: { evidence: true } } };
    const open = await tx.proposal.findMany({ where, select });
    return open.find((other) => request.tests.every((id) => testIdsOf(other).includes(id)))?.number;
  });
}
