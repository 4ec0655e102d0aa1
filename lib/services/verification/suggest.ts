import { type CommitRef, readFiles } from "@/lib/adapters/git/commit-source";
import { changedPaths, listCommits } from "@/lib/adapters/git/history";
import { git } from "@/lib/adapters/git/run";
import { START_SOURCES, suggestStart } from "@/lib/engines/verification/start-command";
import { commandLineOf } from "@/lib/formats/command-line";
import { decodeText } from "@/lib/formats/text";
import { MOST_REQUEST_CHARACTERS } from "@/lib/formats/verification/read";
import { codeRepositories } from "../audit/store";
import { commandsBlock } from "../commands/run";
import { commandSettingsOf } from "../commands/settings";
import { authorize, type WorkspaceContext } from "../context";
import { mirrorOf } from "../workspaces/repositories";
import { agentsForCycle } from "./agents";
import { recallChecks } from "./remembered";
import { CYCLE_BRANCHES } from "./store";
import { findSubject } from "./subject";
import type { RequestSuggestion, SubjectInput, VerificationChoice } from "./view-types";

const MOST_OFFERED = 200;
const MOST_SUBJECTS = 5;

/** A file that cannot be read, such as a link, costs only its suggestion. */
async function textsOf(ref: CommitRef, paths: string[]): Promise<Map<string, string>> {
  const files = await readFiles(ref, paths).catch(() => []);
  return new Map([...files].map(([path, bytes]) => [path, decodeText(bytes).text]));
}

async function listBranches(gitDir: string): Promise<string[]> {
  const args = ["for-each-ref", "--sort=-committerdate", "--format=%(refname:lstrip=2)", "refs/heads"];
  // There is no mirror before the first fetch.
  const names = (await git(args, { cwd: gitDir }).catch(() => "")).split("\n");
  const isWinnows = (name: string): number => Number(name.startsWith("winnow/"));
  // The form opens on the first, which should be a person's work.
  return names
    .filter((name) => name && !name.startsWith(CYCLE_BRANCHES))
    .sort((one, other) => isWinnows(one) - isWinnows(other))
    .slice(0, MOST_OFFERED);
}

function listDelivered(
  { db, workspace }: WorkspaceContext,
  repository: string,
): Promise<VerificationChoice["proposals"]> {
  return db.proposal.findMany({
    where: { workspaceId: workspace.id, deliveries: { some: { repository, state: { not: "closed" } } } },
    select: { number: true, title: true },
    orderBy: { number: "desc" },
    take: MOST_OFFERED,
  });
}

export async function listVerificationChoices(ctx: WorkspaceContext): Promise<VerificationChoice[]> {
  authorize(ctx, "read");
  const agents = await agentsForCycle(ctx);
  return Promise.all(
    (await codeRepositories(ctx)).map(async (repository) => ({
      agents,
      repository: repository.name,
      defaultBranch: repository.defaultBranch,
      branches: await listBranches(mirrorOf(ctx, repository).gitDir),
      proposals: await listDelivered(ctx, repository.name),
      checks: (await recallChecks(ctx, repository.name)).map(({ words }) => commandLineOf(words)),
      block: commandsBlock(await commandSettingsOf(ctx, repository.name)),
    })),
  );
}

async function requestAmong(ref: CommitRef, changed: string[]): Promise<RequestSuggestion["request"]> {
  const files = await textsOf(ref, changed.filter((path) => /\.md$/i.test(path)).slice(0, MOST_OFFERED));
  const [path, text] =
    [...files].find(([, text]) => text.length <= MOST_REQUEST_CHARACTERS && /^\s*# +QA REQUEST/i.test(text)) ?? [];
  return path && text ? { path, text } : null;
}

export async function suggestRequest(ctx: WorkspaceContext, given: SubjectInput): Promise<RequestSuggestion> {
  authorize(ctx, "draft");
  const { repository, head, base } = await findSubject(ctx, given);
  const { gitDir } = mirrorOf(ctx, repository);
  const { folder } = await commandSettingsOf(ctx, repository.name);
  const prefix = folder && `${folder}/`;
  const ref = { gitDir, commit: head };
  const sources = await textsOf(
    ref,
    START_SOURCES.map((name) => prefix + name),
  );
  const changedFiles = base ? await changedPaths(gitDir, base, head) : [];
  const commits = base ? await listCommits(gitDir, "--no-merges", `-${MOST_SUBJECTS}`, `${base}..${head}`) : [];
  return {
    changedFiles,
    request: await requestAmong(ref, changedFiles),
    summary: commits
      .map(({ subject }) => subject)
      .reverse()
      .join("; "),
    start: suggestStart((name) => sources.get(prefix + name)),
  };
}
