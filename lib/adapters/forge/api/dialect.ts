import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { Session } from "./session";

export type ApiPull = Pick<
  RestEndpointMethodTypes["pulls"]["list"]["response"]["data"][number],
  "number" | "html_url" | "title" | "body" | "updated_at" | "merged_at" | "merge_commit_sha"
> & { state: string; head: ApiBranch; base: ApiBranch /** Gitea's. */; merge_base?: string };

interface ApiBranch {
  label: string;
  ref: string;
  sha: string;
  /** Null once a fork is deleted. */
  repo: { id: number; owner: { login: string } } | null;
}

export interface ApiLabel {
  id?: number | bigint;
  name?: string;
}

export interface ApiIssue {
  number: number;
  html_url: string;
  title: string;
  body?: string | null;
  user: { login: string } | null;
  labels: (string | ApiLabel)[];
  pull_request?: unknown;
}

/** Where Gitea's API departs from GitHub's. */
export interface Dialect {
  /** Parameters of a listing. */
  recentlyUpdatedFirst: object;
  issuesOnly: object;
  createdBy(login: string): object;

  branchOf(pull: ApiPull): string;
  mergeBaseOf(session: Session, pull: ApiPull): Promise<string>;
  /** At least the branch's open pull requests, and its closed ones that have the marker. */
  listPullsOf(session: Session, branch: string, marker: string): Promise<ApiPull[]>;
  /** Oldest first. */
  listCommitMessages(session: Session, number: number): Promise<string[]>;

  /** Through an index, which lags behind and matches loosely. */
  searchIssues(session: Session, inTitle: string): Promise<ApiIssue[]>;
  createIssue(session: Session, issue: { title: string; body: string; labels: string[] }): Promise<ApiIssue>;
  addLabel(session: Session, number: number, name: string): Promise<void>;
  /** What a label goes by in a path. */
  labelKey(label: ApiLabel): string;
}
