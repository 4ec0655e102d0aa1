import { toJson } from "@/lib/adapters/database/client";
import { uniqueBy } from "@/lib/engines/collections";
import { fingerprint } from "@/lib/engines/fingerprint";
import { faultOf } from "@/lib/engines/harness/apply/cause";
import { ciOutcome } from "@/lib/engines/harness/apply/ci";
import type { RunEvent } from "@/lib/engines/harness/apply/machine";
import { joinOutcomes, type Outcome, readReports } from "@/lib/engines/harness/apply/outcome";
import { shortCommit } from "@/lib/formats/ids";
import { commandSettingsOf } from "../../commands/settings";
import { NeedsInput } from "../../delivery/operation";
import { pushLayers } from "../../delivery/publish";
import type { Applied } from "../../proposals/applied";
import type { LoadedProposal } from "../../proposals/kind";
import { listRunResults } from "../../results/view-run";
import { readTableQuery } from "../../table";
import { fetchDefaultBranch, forgeOf } from "../../workspaces/repositories";
import { suspectsOf, targetsOf, unappliedOf } from "./change";
import type { Wait, Work } from "./state";

/** A quick check can pass before a slow one has even been announced, and one shard can arrive before the next. */
const SETTLING_MS = 30_000;
const PATIENCE_MS = { silent: 30 * 60_000, pending: 6 * 60 * 60_000 };

/** Of the latest run of each job. */
async function uploadedFor({ ctx, proposal }: Work, commit: string): Promise<Outcome | null> {
  const where = { workspaceId: ctx.workspace.id, commit: { startsWith: commit.slice(0, 7) } };
  const runs = await ctx.db.run.findMany({ where, omit: { columns: true }, orderBy: { number: "desc" } });
  const own = runs.filter((run) => commit.startsWith(run.commit ?? ""));
  const outcomes: Outcome[] = [];
  for (const { number, total, skipped, suiteErrors } of uniqueBy(own, ({ job }) => job)) {
    const { rows: results } = await listRunResults(ctx, readTableQuery({ run: String(number), outcome: "failed" }));
    const { failures } = readReports([{ results, suiteErrors }], targetsOf(proposal));
    const executed = total - skipped;
    outcomes.push({
      verdict: failures.length > 0 ? "failed" : executed > 0 ? "passed" : "no_tests",
      executed,
      failures,
    });
  }
  return outcomes.length > 0 ? joinOutcomes(outcomes) : null;
}

async function verdictOn(work: Work, commit: string): Promise<ReturnType<typeof ciOutcome>> {
  const checks = await forgeOf(work.ctx, work.repository).listChecks(commit);
  return ciOutcome({ checks, uploaded: await uploadedFor(work, commit) });
}

/** The pull request will be opened from this same commit. */
async function push(work: Work): Promise<string> {
  const { ctx, proposal, repository, base, ledger } = work;
  const applied: Applied = {
    revision: proposal.revision,
    base: base.commit,
    layers: [{ items: [], edits: ledger.result }],
    unapplied: unappliedOf(work).map(({ fingerprint }) => fingerprint),
  };
  await fetchDefaultBranch(ctx, repository);
  await work.report("Pushing the branch, for CI to run");
  return pushLayers(ctx, { ...proposal, applied: toJson(applied) as LoadedProposal["applied"] }, repository, base);
}

async function conclude(work: Work, commit: string, result: Outcome): Promise<RunEvent> {
  const { ledger, run } = work;
  const verdict = run.isChanged ? await verdictOn(work, work.base.commit) : result;
  const base = typeof verdict === "string" ? null : verdict;
  const note = (label: string, on: string, { verdict, executed }: Outcome): void => {
    ledger.trials.push({
      label,
      command: `CI on ${shortCommit(on)}`,
      verdict,
      executed,
      durationMs: null,
      logId: null,
    });
  };
  if (base) note("On the base", work.base.commit, base);
  if (run.isChanged) note("With the change", commit, result);
  ledger.ci = null;
  // Asking CI again gives the same answer, so no retry is plausible.
  const comparison = { result, base, suspects: suspectsOf(work), isWide: false, hasRetried: true };
  if (result.verdict !== "passed") return { type: "faulted", fault: faultOf(comparison) };
  if (result.executed === null)
    ledger.risks.push("CI passed, but uploaded no results, so Winnow cannot tell which tests it ran.");
  return { type: "passed" };
}

export async function awaitCi(work: Work): Promise<RunEvent | Wait> {
  const { ctx, run, ledger } = work;
  const settings = await commandSettingsOf(ctx, work.repository.name);
  if (settings.isEnabled && ledger.triedWith !== fingerprint(settings)) {
    ledger.ci = null;
    return { type: "runnable" };
  }
  const now = ctx.now();
  try {
    ledger.ci ??= {
      commit: run.isChanged ? await push(work) : work.base.commit,
      since: now.toISOString(),
      passedAt: null,
    };
  } catch (error) {
    if (work.repository.canPush || !(error instanceof NeedsInput)) throw error;
    const text = `${run.offServer} Then resume.\n\nCI cannot run the tests either. ${error.message}`;
    return { type: "asked", question: { kind: "obstacle", text } };
  }
  const { commit, since } = ledger.ci;
  const outcome = await verdictOn(work, commit);
  const waiting: Wait = {
    type: "wait",
    progress: `Waiting for CI's verdict on ${shortCommit(commit)}. ${run.offServer} Winnow tries the server again when its command settings change.`,
  };
  if (typeof outcome !== "string") {
    if (outcome.verdict !== "passed" || !run.isChanged) return conclude(work, commit, outcome);
    ledger.ci.passedAt ??= now.toISOString();
    return now.getTime() - Date.parse(ledger.ci.passedAt) < SETTLING_MS ? waiting : conclude(work, commit, outcome);
  }
  ledger.ci.passedAt = null;
  if (outcome === "silent" && !run.isChanged) {
    ledger.risks.push(`The tests were not run, and CI has no verdict on the base. ${run.offServer}`);
    return { type: "passed" };
  }
  if (now.getTime() - Date.parse(since) < PATIENCE_MS[outcome]) return waiting;
  ledger.ci = null;
  const advice = "Have CI run on Winnow's branch, or let the suite run on the server, then resume.";
  return {
    type: "asked",
    question: {
      kind: "obstacle",
      text: `CI has given no verdict on ${shortCommit(commit)}. ${run.offServer} ${advice}`,
    },
  };
}
