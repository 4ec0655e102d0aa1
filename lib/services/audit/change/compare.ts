import { commitSource } from "@/lib/adapters/git/commit-source";
import { type Range, resolveRange } from "@/lib/adapters/git/range";
import { findFlags } from "@/lib/engines/audit/flags";
import type { ChangeCommit, RuleContext } from "@/lib/engines/audit/flags/change";
import type { Finding } from "@/lib/engines/audit/flags/finding";
import { type PrioritySettings, priorityKeysOf } from "@/lib/engines/audit/flags/priority";
import { notesOnUnseenTests } from "@/lib/engines/audit/flags/unseen";
import type { Problem } from "@/lib/formats/problem";
import { readDeclaredReal } from "./declared-real";
import { readChange } from "./read";
import { readAuditSettings } from "./settings";

export interface Comparison {
  /** Where the head forked from the base that was asked for. */
  base: string;
  head: string;
  findings: Finding[];
  /** What could not be compared. While there is one, nothing passes. */
  problems: Problem[];
  notes: string[];
  commits: ChangeCommit[];
  /** The globs that gave the findings their priority. */
  settings: PrioritySettings;
}

/** The red flags between two revisions. `overrides` are a workspace's own settings. This is work for the engine thread. */
export async function compareCommits(
  named: Range,
  { approved }: Pick<RuleContext, "approved">,
  overrides: PrioritySettings = {},
): Promise<Comparison> {
  const range = await resolveRange(named);
  const { gitDir, base, head } = range;
  const [change, { settings: inBase, notes }, ...declared] = await Promise.all([
    readChange(range),
    readAuditSettings(commitSource({ gitDir, commit: base })),
    // The base's count too, so that a change cannot withdraw a declaration and mock what it named.
    ...[base, head].map((commit) => readDeclaredReal({ gitDir, commit })),
  ]);
  if (base === head) notes.push("The head holds nothing that the base does not, so there is no change to audit.");
  const settings = priorityKeysOf({ ...inBase, ...overrides });
  const findings = findFlags(change, { approved, declaredReal: declared.flat() }, settings);
  return {
    base,
    head,
    findings,
    problems: change.problems,
    notes: [...notes, ...change.notes, ...notesOnUnseenTests(change)],
    commits: change.commits,
    settings,
  };
}
