import { appendFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execaSync } from "execa";

const IDENTITY = ["-c", "user.name=Sam Tester", "-c", "user.email=sam@example.com", "-c", "commit.gpgSign=false"];

export const git = (cwd, ...args) => execaSync("git", [...IDENTITY, ...args], { cwd }).stdout;

function appendAndCommit(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    appendFileSync(join(folder, path), text);
  }
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--message", "Edit by hand");
}

export function createWorkingCopy(folder, files) {
  mkdirSync(folder, { recursive: true });
  git(folder, "init", "--quiet", "--initial-branch=main");
  appendAndCommit(folder, files);
  return folder;
}

/** Appends to files and pushes, as a colleague or another tool would. */
export function pushAppended(repository, files) {
  const clone = mkdtempSync(join(tmpdir(), "winnow-clone-"));
  git(clone, "clone", "--quiet", repository, ".");
  appendAndCommit(clone, files);
  git(clone, "push", "--quiet");
  rmSync(clone, { recursive: true });
}

export const branchesOf = (repository) =>
  git(repository, "for-each-ref", "--format=%(refname:short)", "refs/heads").split("\n");

export function eventsOf(repository, task) {
  const lines = git(repository, "show", `main:events/${task.split("/")[0]}.jsonl`).split("\n");
  return lines
    .map((line) => JSON.parse(line))
    .filter((event) => event.correlation_id === task && event.source === "qa");
}
