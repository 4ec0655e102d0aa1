import type { Repository } from "@/lib/adapters/database/client";
import { commitFiles } from "@/lib/adapters/git/commit";
import { type CommitRef, listTree, readFiles } from "@/lib/adapters/git/commit-source";
import { fingerprint } from "@/lib/engines/fingerprint";
import { appendEvent, buildEvent, type EventContent, findEvent, occasionOf } from "@/lib/formats/events";
import { featureOfTask } from "@/lib/formats/ids";
import { EVENTS_FOLDER, featureOfPath, logPath } from "@/lib/formats/paths";
import type { WorkspaceContext } from "../context";
import { fetchDefaultBranch, findRepository, mirrorOf } from "../workspaces/repositories";
import { awaitEventPullRequest, hasEventPullRequest } from "./event-pull-request";
import { Pending } from "./operation";

export interface EventPlace {
  file: string;
  line: number;
}

export const describePlace = ({ file, line }: EventPlace): string => `${file}, line ${line}`;

const MOST_PUSH_ATTEMPTS = 8;

interface FetchedLog {
  head: CommitRef;
  file: string;
  bytes: Buffer;
  /** Where it already has the event. */
  place: EventPlace | null;
}

async function fetchLog(
  ctx: WorkspaceContext,
  repository: Repository,
  task: string,
  content: EventContent,
): Promise<FetchedLog> {
  const head = await fetchDefaultBranch(ctx, repository);
  const feature = featureOfTask(task);
  const logs = await listTree(head, [EVENTS_FOLDER]);
  const file =
    logs.find(({ path }) => featureOfPath(path, EVENTS_FOLDER, ".jsonl") === feature)?.path ?? logPath(feature);
  const bytes = (await readFiles(head, [file])).get(file) ?? Buffer.alloc(0);
  const line = findEvent(bytes, task, content);
  return { head, file, bytes, place: line ? { file, line } : null };
}

/** Where the task's log, freshly fetched, already has this event. */
export async function findTaskEvent(
  ctx: WorkspaceContext,
  task: string,
  content: EventContent,
): Promise<EventPlace | null> {
  const repository = await findRepository(ctx, "orchestration");
  return repository && (await fetchLog(ctx, repository, task, content)).place;
}

/**
 * Makes sure that the task's log has the event once, and returns where; null if the workspace has no logs. Each round
 * starts from a fresh fetch, which finds a rival's copy after a lost race, and reads Winnow's own back after a push.
 */
export async function logTaskEvent(
  ctx: WorkspaceContext,
  task: string,
  content: EventContent,
): Promise<EventPlace | null> {
  const repository = await findRepository(ctx, "orchestration");
  if (!repository) return null;
  const branch = repository.defaultBranch;
  const occasion = `${task.replace("/", "-")}-${content.event_type}-${fingerprint(occasionOf(content.event_type, content.payload)).slice(0, 8)}`;

  for (let attempt = 0; attempt <= MOST_PUSH_ATTEMPTS; attempt++) {
    const { head, file, bytes, place } = await fetchLog(ctx, repository, task, content);
    if (place) return place;

    const appended = appendEvent(bytes, buildEvent(task, content, ctx.now()));
    if (!findEvent(appended, task, content))
      throw new Error(`${file} is damaged in a way that would make the new event unreadable.`);
    const authorship = { message: `Record ${content.event_type} for ${task}`, date: ctx.now() };
    const append = { repository, base: head, file: { path: file, content: appended }, authorship, occasion };
    if (await hasEventPullRequest(ctx, occasion)) return awaitEventPullRequest(ctx, append);

    const commit = await commitFiles(head.gitDir, head.commit, [append.file], authorship);
    const result = await mirrorOf(ctx, repository).push({ commit, branch, expected: head.commit });
    if (result.pushed || result.why === "raced") continue;
    if (result.why === "protected") return awaitEventPullRequest(ctx, append);
    throw new Pending(
      `The orchestration repository has ${branch} checked out with uncommitted changes. The event follows once they are committed or stashed.`,
    );
  }
  throw new Error(`Others kept pushing to ${branch} of the orchestration repository.`);
}
