import { fingerprint } from "../fingerprint";
import type { KnownTest } from "../health/history";
import type { CodeChange } from "../identity/lapse";

/** The least explained first. */
export const LEDGER_KINDS = ["vanished", "excluded", "skipped", "quarantined", "merged", "retired"] as const;
export type LedgerKind = (typeof LEDGER_KINDS)[number];

export interface Evidence {
  /** The one that took the test out. */
  commit?: string;
  /** The configuration that it changed. */
  files?: string[];
  /** The numbers of the last run in which the test ran, and of the first in which it did not. */
  lastRun?: number;
  firstRunWithout?: number;
  proposal?: number;
}

/** A time in which a test did not protect the code. A plan's test has its plan as the file and its feature as the suite. */
export interface Entry {
  id: string;
  source: "delivery" | "plan" | "quarantine" | "results";
  kind: LedgerKind;
  repository: string;
  /** Its id in the results. */
  test: number | null;
  file: string;
  suite: string[];
  title: string;
  variant: string;
  at: Date;
  who: string | null;
  why: string;
  pullRequest: number | null;
  pullRequestUrl: string | null;
  evidence: Evidence;
  endedAt: Date | null;
  ending: string | null;
}

export const OPEN = { endedAt: null, ending: null };
export const UNATTRIBUTED = { who: null, pullRequest: null, pullRequestUrl: null };

/** By its name in the code, where that is known. */
export function subjectOf(
  test: KnownTest,
): Pick<Entry, "repository" | "test" | "file" | "suite" | "title" | "variant"> {
  const { file, suite, title } = test.place ?? test;
  return { repository: test.repository, test: test.id, file, suite, title, variant: test.variant };
}

/** The same for a pull request's own record of the removal, so that the entry keeps its address when that arrives. */
export const removalId = (file: string, suite: string[], title: string, commit: string): string =>
  fingerprint("removal", file, suite, title, commit);

/** As GitHub and Gitea word a merge or a squash. */
const PULL_REQUEST = /^Merge pull request #(\d{1,9})\b|\(#(\d{1,9})\)(?: from \S+ into \S+)?$/;

export function attributionOf({ author, date, subject }: CodeChange): Pick<Entry, "at" | keyof typeof UNATTRIBUTED> {
  const [, merged, squashed] = PULL_REQUEST.exec(subject) ?? [];
  return { at: new Date(date), who: author, pullRequest: Number(merged ?? squashed) || null, pullRequestUrl: null };
}

export const numberInUrl = (url: string): number | null => Number(/\/pulls?\/(\d{1,9})\b/.exec(url)?.[1]) || null;
