import type { Forge, NewPullRequest } from "@/lib/adapters/forge/forge";
import { type HostedRepository, hostedForge } from "@/lib/adapters/forge/hosted";
import type { TestForge, TestRepository } from "../test-forge";

type Shared =
  | "gitDir"
  | "commit"
  | "head"
  | "createIssue"
  | "merge"
  | "close"
  | "pullRequests"
  | "issues"
  | "comments"
  | "statuses";

/** A forge under test, and its repository, which has one commit on main. */
export interface Subject<Repository = Pick<TestRepository, Shared>> {
  forge: Forge;
  name: string;
  repository: Repository;
}

export const BRANCH = "qa-curation/FEAT-2026-0001-T05";

export function pullRequestFor(key: string, fields: Partial<NewPullRequest> = {}): NewPullRequest {
  const marker = `<!-- winnow proposal ${key} -->`;
  return {
    branch: BRANCH,
    baseBranch: "main",
    title: "Retire two tests",
    body: `${marker}\n\nWhy, in “words” 🌾`,
    marker,
    ...fields,
  };
}

/** Pushes the branch, and opens its pull request. */
export async function openPullRequest({ forge, repository }: Subject, branch = BRANCH) {
  await repository.commit({ [`${branch}.txt`]: "changed" }, { branch });
  return forge.ensurePullRequest(pullRequestFor(branch, { branch }));
}

let count = 0;

export async function hostedSubject(
  site: TestForge,
  credential?: HostedRepository["credential"],
): Promise<Subject<TestRepository>> {
  const name = `shop/specs-${++count}`;
  const repository = await site.createRepository(name, { private: true });
  await repository.commit({ "README.md": "Specs\n" }, { message: "Start" });
  return { name, repository, forge: hostedForge({ ...repository.hosted, ...(credential && { credential }) }) };
}
