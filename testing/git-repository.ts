import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { runInShell } from "./shell";

/** By path. Null deletes the file. */
export type Files = Record<string, string | Buffer | null>;

interface CommitOptions {
  message?: string;
  branch?: string;
  date?: string;
}

/** Plain git, as a person would run it, with none of Winnow's own settings. */
export function plainGit(cwd: string, args: string[], env: Record<string, string> = {}): Buffer {
  const person = ["-c", "user.name=Pat Person", "-c", "user.email=pat@example.com"];
  // These repositories are too short-lived to need the upkeep for which git starts another process after each change.
  const noUpkeep = ["-c", "maintenance.auto=false"];
  const isolated = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", ...env };
  return runInShell(cwd, ["git", ...person, ...noUpkeep, ...args], isolated);
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    if (content === null) rmSync(file);
    else writeFileSync(file, content);
  }
}

/** A team's repository, and a person's checkout of it. Unless it is bare, the two are the same folder. */
export class GitRepository {
  readonly location: string;
  private hasCommits = false;

  constructor(
    readonly checkout: string,
    readonly isBare = true,
  ) {
    this.location = isBare ? `${checkout}.git` : checkout;
    mkdirSync(checkout, { recursive: true });
    this.git("init", "--template=", "--initial-branch=main");
    if (!isBare) return;
    this.git("init", "--template=", "--initial-branch=main", "--bare", this.location);
    this.git("remote", "add", "origin", this.location);
  }

  /** Runs in the checkout. */
  git(...args: string[]): string {
    return plainGit(this.checkout, args).toString().trimEnd();
  }

  /** Checks the branch out as the repository has it now. A new branch starts from main. */
  private switchTo(branch: string): void {
    const start = branch === "main" || this.branches().includes(branch) ? branch : "main";
    this.git("fetch", "origin");
    this.git("checkout", "-B", branch, `origin/${start}`);
  }

  /** Commits and pushes. Returns the commit. */
  commit(files: Files, { message = "Edit", branch = "main", date }: CommitOptions = {}): string {
    if (this.isBare && this.hasCommits) this.switchTo(branch);
    this.hasCommits = true;
    writeFiles(this.checkout, files);
    this.git("add", "--all");
    plainGit(this.checkout, ["commit", "--allow-empty", "-m", message], date ? { GIT_COMMITTER_DATE: date } : {});
    if (this.isBare) this.git("push", "origin", branch);
    return this.head(branch);
  }

  append(path: string, text: string): string {
    return this.commit({ [path]: this.read(path) + text });
  }

  head(branch = "main"): string {
    return plainGit(this.location, ["rev-parse", branch]).toString().trim();
  }

  read(path: string, branch = "main"): string {
    return plainGit(this.location, ["cat-file", "blob", `${branch}:${path}`]).toString();
  }

  branches(): string[] {
    const listing = plainGit(this.location, ["for-each-ref", "--format=%(refname:short)", "refs/heads"]);
    return listing.toString().split("\n").filter(Boolean);
  }
}
