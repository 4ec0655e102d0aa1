import { createHmac, randomUUID } from "node:crypto";
import { PERSON } from "../test-forge";
import { repositoryJson, userJson } from "./account-json";
import type { PullThread, Repo } from "./model";
import { pullJson } from "./thread-json";

const NO_COMMIT = "0".repeat(40);

/** Like GitHub, it tries each delivery once. */
function announce(repo: Repo, event: string, payload: object): void {
  const body = JSON.stringify({ ...payload, repository: repositoryJson(repo), sender: userJson(repo.siteUrl, PERSON) });
  for (const { url, secret } of repo.webhooks) {
    const headers = {
      "content-type": "application/json",
      "user-agent": "GitHub-Hookshot/double",
      "x-github-event": event,
      "x-github-delivery": randomUUID(),
      "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
    };
    repo.outbox = repo.outbox
      .then(() => fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(10_000) }))
      .then(async (response) => void (await response.arrayBuffer()))
      .catch(() => {});
  }
}

export function announcePull(repo: Repo, thread: PullThread, action: string): void {
  announce(repo, "pull_request", { action, number: thread.number, pull_request: pullJson(repo, thread) });
}

export function announcePush(repo: Repo, branch: string, before = NO_COMMIT): void {
  const after = repo.tips.get(branch) ?? NO_COMMIT;
  const kind = { created: before === NO_COMMIT, deleted: after === NO_COMMIT, forced: false };
  announce(repo, "push", { ref: `refs/heads/${branch}`, before, after, ...kind, commits: [] });
}
