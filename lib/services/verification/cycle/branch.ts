import { WINNOW_EMAIL } from "@/lib/adapters/git/commit";
import { type CommitInfo, isAncestor, listCommits } from "@/lib/adapters/git/history";
import type { Turn } from "./turn";

export interface Branch {
  tip: string;
  descends: boolean;
  /** Oldest first. */
  commits: CommitInfo[];
}

/** The cycle's branch as it is now, seen from an earlier commit. */
export async function readBranch({ host, state }: Turn, from: string): Promise<Branch> {
  const tip = (await host.branchTip()) ?? state.startHead;
  if (tip === from) return { tip, descends: true, commits: [] };
  const [descends, commits] = await Promise.all([
    isAncestor(host.gitDir, from, tip),
    listCommits(host.gitDir, "--topo-order", "--reverse", `${from}..${tip}`),
  ]);
  return { tip, descends, commits };
}

export const isOwnCommit = (commit: CommitInfo | undefined, parent: string, subjectStart: string): boolean =>
  commit?.email === WINNOW_EMAIL && commit.parents.join() === parent && commit.subject.startsWith(subjectStart);
