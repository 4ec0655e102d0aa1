import type { CommitRef } from "@/lib/adapters/git/commit-source";
import type { AuditFacts } from "@/lib/engines/audit/facts";
import type { Finding } from "@/lib/engines/audit/flags/finding";
import type { PrioritySettings } from "@/lib/engines/audit/flags/priority";
import { groupBy, unique, uniqueBy } from "@/lib/engines/collections";
import type { TestIdentity } from "@/lib/engines/review/test-change";
import { folderPrefixOf } from "@/lib/formats/file-paths";
import { shortCommit } from "@/lib/formats/ids";
import { messageOf } from "@/lib/formats/problem";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { type Comparison, compareCommits } from "../change/compare";
import { tiesOf } from "./matrix";
import type { Scope } from "./scope";

export interface Comparing {
  ref: CommitRef;
  base: string | null;
  approved: TestIdentity[];
  settings?: PrioritySettings;
}

interface Flagged extends Pick<AuditFacts, "findings" | "problems" | "notes" | "settings"> {
  /** The fingerprints of those that concern a task. */
  concerning(scope: Scope): string[];
  /** Why its baseline could not be compared with the head. */
  lacksOf(scope: Scope): string[];
}

/** Past this many, a later baseline is compared only where its tasks changed tests. */
const MOST_WHOLE_COMPARISONS = 4;

const testFoldersOf = (scopes: Scope[]): string[] =>
  unique(
    scopes.flatMap(({ commits }) =>
      commits.flatMap(({ paths }) => paths.filter(testLanguageOf).map((path) => folderPrefixOf(path) || path)),
    ),
  );

/** Two baselines may see one fault, with different text before it. */
const faultOf = ({ flag, file, line, test, after }: Finding): string => JSON.stringify([flag, file, line, test, after]);

/** Compares the head with the audit's base and each task's baseline, since a test that one task adds, the next may loosen. */
export async function findAcross({ ref, base, approved, settings }: Comparing, scopes: Scope[]): Promise<Flagged> {
  const byBaseline = groupBy(scopes, ({ baseline }) => baseline.commit);
  const origins = unique([base, ...scopes.map(({ origin }) => origin)]);
  const baselines = unique([...origins, ...byBaseline.keys()]).flatMap((commit) => commit ?? []);
  const compared = new Map<string | null, Comparison>();
  const failures = new Map<string | null, string>();
  for (const commit of baselines) {
    const isWhole = origins.includes(commit) || baselines.length <= MOST_WHOLE_COMPARISONS;
    const folders = isWhole ? [] : testFoldersOf(byBaseline.get(commit) ?? []);
    if (!isWhole && folders.length === 0) continue;
    try {
      compared.set(
        commit,
        await compareCommits({ gitDir: ref.gitDir, base: commit, head: ref.commit, folders }, { approved }, settings),
      );
    } catch (error) {
      if (commit === base) throw error;
      failures.set(commit, `${shortCommit(commit)} could not be compared with the head: ${messageOf(error)}`);
    }
  }

  const all = [...compared.values()];
  const seen = new Map<string, Finding[]>();
  for (const { findings } of all)
    for (const [fault, same] of groupBy(findings, faultOf)) if (!seen.has(fault)) seen.set(fault, same);
  return {
    findings: uniqueBy([...seen.values()].flat(), ({ fingerprint }) => fingerprint),
    problems: uniqueBy(
      all.flatMap(({ problems }) => problems),
      (problem) => JSON.stringify(problem),
    ),
    notes: unique(all.flatMap(({ notes }) => notes)),
    settings: all[0]?.settings ?? settings,
    lacksOf: ({ origin, baseline }) =>
      unique([origin, baseline.commit]).flatMap((commit) => failures.get(commit) ?? []),
    concerning(scope) {
      const since = (commit: string | null): Finding[] => compared.get(commit)?.findings ?? [];
      const tieOf = tiesOf(scope);
      const isOnlyWork =
        scope.task.status !== "pending" && scopes.every((each) => each === scope || each.task.status === "pending");
      const its = isOnlyWork
        ? [...since(scope.origin), ...since(scope.baseline.commit)]
        : since(scope.baseline.commit).filter(({ file }) => tieOf(file) !== "none");
      return unique(its.flatMap((finding) => seen.get(faultOf(finding)) ?? []).map(({ fingerprint }) => fingerprint));
    },
  };
}
