import type { RestEndpointMethodTypes } from "@octokit/rest";
import { download, locateDownload } from "./api/download";
import { PATIENCE, type Patience } from "./api/patience";
import { type Session, withSession } from "./api/session";
import { nullOn } from "./errors";
import type { HostedRepository } from "./hosted";

type ApiRun = RestEndpointMethodTypes["actions"]["getWorkflowRun"]["response"]["data"];

interface ListedArtifact {
  id: string;
  workflowRun: string;
  name: string;
  bytes: number;
  createdAt: Date;
  expiresAt: Date;
  isExpired: boolean;
}

export interface ArtifactPage {
  /** Newest first. */
  artifacts: ListedArtifact[];
  isLast: boolean;
  etag: string | null;
}

/** One attempt at a workflow run. */
interface WorkflowAttempt {
  workflow: string;
  attempt: number;
  isCompleted: boolean;
  commit: string;
  /** With a prefix and a colon, which no branch has, unless the run is known to be of the repository's own branch. */
  branch: string;
  startedAt: Date;
  url: string;
}

/** Any call may throw a `ForgeError` or `ForgeBusy`. */
export interface Actions {
  /** Null if the page still has that ETag, which costs nothing of the rate limit. */
  listArtifacts(page: number, etag?: string | null): Promise<ArtifactPage | null>;
  /** The attempt that was under way at a time. Null if the run has been deleted. */
  attemptAt(workflowRun: string, time: Date): Promise<WorkflowAttempt | null>;
  /** Null if it has expired or been deleted. */
  openArtifact(id: string, mostBytes: number): Promise<AsyncIterable<Uint8Array> | null>;
}

/** GitHub files these under the default branch, whatever they check out, and they are how a fork's code is often run. */
const INDIRECT_EVENTS = ["workflow_run", "issue_comment"];

/** These have no commit or pull request to take a title from, so theirs is the workflow's name. */
const UNTITLED_EVENTS = ["schedule", "workflow_dispatch", "workflow_run"];

function branchOf({ head_repository: head, repository, head_branch: branch, event }: ApiRun): string {
  if (head?.id !== repository.id) return `${head?.owner?.login ?? "fork"}:${branch ?? ""}`;
  return !branch || INDIRECT_EVENTS.includes(event) ? `${event}:${branch ?? ""}` : branch;
}

function attemptOf(run: ApiRun): WorkflowAttempt {
  const attempt = run.run_attempt ?? 1;
  return {
    // A workflow that sets `run-name` has another name in each run.
    workflow: run.name && (run.name !== run.display_title || UNTITLED_EVENTS.includes(run.event)) ? run.name : run.path,
    attempt,
    isCompleted: run.status === "completed",
    commit: run.head_sha,
    branch: branchOf(run),
    startedAt: new Date(run.run_started_at ?? run.created_at),
    url: `${run.html_url}/attempts/${attempt}`,
  };
}

async function listArtifacts({ octokit, at }: Session, page: number, etag?: string | null): Promise<ArtifactPage> {
  const conditions = etag ? { "if-none-match": etag } : {};
  const request = { ...at, page, per_page: 100, headers: conditions };
  const { data, headers } = await octokit.rest.actions.listArtifactsForRepo(request);
  const artifacts = data.artifacts.flatMap(({ id, name, workflow_run: run, created_at, expires_at, ...rest }) => {
    if (!run?.id || !created_at || !expires_at) return [];
    const times = { createdAt: new Date(created_at), expiresAt: new Date(expires_at), isExpired: rest.expired };
    return { id: String(id), workflowRun: String(run.id), name, bytes: rest.size_in_bytes, ...times };
  });
  return { artifacts, isLast: !headers.link?.includes('rel="next"'), etag: headers.etag ?? null };
}

/** An artifact names its run but not its attempt, which only the times can tell. */
async function attemptAt({ octokit, at }: Session, workflowRun: string, time: Date): Promise<WorkflowAttempt> {
  const run = { ...at, run_id: Number(workflowRun) };
  let found = attemptOf((await octokit.rest.actions.getWorkflowRun(run)).data);
  for (let earlier = found.attempt - 1; earlier > 0 && found.startedAt > time; earlier--)
    found = attemptOf((await octokit.rest.actions.getWorkflowRunAttempt({ ...run, attempt_number: earlier })).data);
  return found;
}

/** A GitHub repository's workflow runs and their artifacts. */
export function actionsOf(hosted: HostedRepository, patience: Patience = PATIENCE): Actions {
  return {
    listArtifacts: (page, etag) =>
      withSession(hosted, patience, (session) => listArtifacts(session, page, etag)).catch(nullOn(304)),
    attemptAt: (workflowRun, time) =>
      withSession(hosted, patience, (session) => attemptAt(session, workflowRun, time)).catch(nullOn(404)),
    async openArtifact(id, mostBytes) {
      const path = `/repos/${hosted.repository}/actions/artifacts/${id}/zip`;
      const url = await withSession(hosted, patience, (session) => locateDownload(session, patience, path)).catch(
        nullOn(404, 410),
      );
      return url && download(url, mostBytes);
    },
  };
}
