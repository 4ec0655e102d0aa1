import type { NewIssue } from "@/lib/adapters/forge/forge";
import { currentId } from "@/lib/engines/health/history";
import { evidenceOf } from "@/lib/engines/health/suspects";
import { shortCommit } from "@/lib/formats/ids";
import { escapeMarkdown, unlinked } from "@/lib/formats/markdown-text";
import { fullName } from "@/lib/formats/reports/report";
import { oneLine, plural, shorten } from "@/lib/formats/text";
import { DAY_MS, dayOf } from "@/lib/formats/time";
import { settingsOf } from "../config/layers";
import { type WorkspaceContext, workspaceUrl } from "../context";
import { loadHistory } from "../results/history";
import { ANY_BRANCH } from "../results/scope";
import { testRowOf } from "../results/test-rows";
import { failureGroupsOf } from "../results/view-test";
import type { HeldTest } from "./store";

const MOST_LISTED = 5;

const inert = (text: string): string => escapeMarkdown(shorten(text, 500));

/** From every branch, and from before the quarantine too, since that is where its reason lies. */
async function evidenceLines(ctx: WorkspaceContext, { quarantine, test }: HeldTest): Promise<string[]> {
  const age = Math.ceil((ctx.now().getTime() - quarantine.startedAt.getTime()) / DAY_MS);
  const days = age + settingsOf(ctx.workspace).results_window_days;
  const history = await loadHistory(ctx, { branch: ANY_BRANCH, days, until: null });
  const links = (runs: number[]): string =>
    runs
      .slice(0, MOST_LISTED)
      .map((run) => `[run ${run}](${workspaceUrl(ctx)}/runs/${run})`)
      .join(", ");
  const { runs, failures, flakes } = testRowOf(history, test.id);
  const ids = history.tests.flatMap(({ id }) => (currentId(history.tests, id) === test.id ? id : []));
  const groups = (await failureGroupsOf(ctx, history, ids)).slice(0, MOST_LISTED);
  return [
    `In the last ${plural(days, "day")} it failed in ${failures} of ${plural(runs, "run")}, ${flakes} of them on a commit where it also passed.`,
    "",
    ...evidenceOf(history, test.id, MOST_LISTED).map(
      ({ commit, failedIn, passedIn }) =>
        `- ${commit ? `On ${inert(shortCommit(commit))} it` : "It"} failed in ${links(failedIn)}, and passed in ${links(passedIn)}.`,
    ),
    ...(groups.length > 0 ? ["", "## How it fails", ""] : []),
    ...groups.map(({ signature, runs: inRuns }) => `- In ${plural(inRuns.length, "run")}: ${inert(signature)}`),
  ];
}

/** `neglect` says what went wrong, in Winnow's own words. */
export async function bugOf(ctx: WorkspaceContext, held: HeldTest, neglect: string): Promise<NewIssue> {
  const { quarantine, test } = held;
  const { id, reason, startedBy, startedAt, ownerName, fixBy, proposalNumber } = quarantine;
  const [base, file] = [workspaceUrl(ctx), test.place?.file ?? test.file];
  const body = [
    `${neglect} Until the test is fixed or removed, its failures do not fail the build.`,
    "",
    `- Test: [${inert(fullName(test)) || "(no name)"}](${base}/tests/results/${test.id})`,
    ...(file ? [`- File: ${inert(file)}`] : []),
    `- Quarantined: on ${dayOf(startedAt)}, by ${inert(startedBy)}`,
    `- Reason: ${inert(reason)}`,
    `- Owner: ${inert(ownerName ?? "nobody")}`,
    `- Fix by: ${fixBy}`,
    ...(proposalNumber ? [`- Removal: [proposal ${proposalNumber}](${base}/proposals/${proposalNumber})`] : []),
    "",
    "## Evidence",
    "",
    ...(await evidenceLines(ctx, held)),
  ];
  return {
    title: `Fix or remove the quarantined test: ${unlinked(shorten(oneLine(fullName(test)), 150))}`,
    body: body.join("\n"),
    labels: ["bug", "P1"],
    marker: `quarantine ${id}`,
  };
}
