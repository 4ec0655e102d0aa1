import { commitTreeOf } from "@/lib/adapters/git/commit";
import type { CommitInfo } from "@/lib/adapters/git/history";
import { rollbackRefusals } from "@/lib/engines/verification/guards";
import { pendingFix } from "@/lib/engines/verification/loop";
import type { Outcome } from "@/lib/engines/verification/machine";
import { unlinked } from "@/lib/formats/markdown-text";
import { isOwnCommit, readBranch } from "./branch";
import { refused, type Turn } from "./turn";

/** Adds a commit that undoes the pending fix. No commit is ever dropped. */
export async function rollBack(turn: Turn): Promise<Outcome> {
  const { host, state } = turn;
  const fix = pendingFix(state);
  if (!fix) return refused("There is no fix to revert.");
  const { tip, descends, commits } = await readBranch(turn, fix.from);
  const subject = `Revert fix ${fix.round}`;
  // A kill can come between the revert and the saving of the state.
  const isRevert = (commit?: CommitInfo): boolean => isOwnCommit(commit, state.head, subject);
  if (isRevert(commits.at(-1))) return { type: "reverted", head: tip };

  const facts = { descends, range: commits.map(({ commit }) => commit), dirtyFiles: (await host.dirtyFiles?.()) ?? {} };
  const refusals = rollbackRefusals(state, fix, facts);
  if (refusals.length > 0)
    return refused(`Fix ${fix.round} broke what was green, and was not reverted. ${refusals.join(" ")}`);
  const reverted = facts.range.map((commit) => `This reverts commit ${commit}.`).join("\n");
  const message = [subject, unlinked(fix.reason ?? ""), reverted].join("\n\n");
  const head = await commitTreeOf(host.gitDir, fix.from, tip, { message, date: host.now() });
  await host.moveBranch(tip, head);
  return { type: "reverted", head };
}
