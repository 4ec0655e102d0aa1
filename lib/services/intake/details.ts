import { z } from "zod";
import type { Repository, Transaction } from "@/lib/adapters/database/client";
import { expandCommit } from "@/lib/adapters/git/history";
import { uniqueBy } from "@/lib/engines/collections";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { textField } from "../fields";
import type { RunIdentity } from "../results/store";
import { mirrorOf, repositoriesOf } from "../workspaces/repositories";

const optionalLine = (what: string, longest: number) =>
  textField(what, longest)
    .regex(/^\P{Cc}*$/u, `${what} must be one line.`)
    .default("");

const ATTEMPT = "The attempt is a whole number from 1.";

/** An empty value counts as none, since that is what an unset variable in a CI script gives. */
export const uploadDetails = z.strictObject({
  repository: optionalLine("The repository", 300).describe("As owner/name. Needed when there are several."),
  commit: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^([0-9a-fA-F]{7,64})?$/, "A commit is 7 to 64 hexadecimal digits.")
    .default(""),
  branch: optionalLine("The branch", 255).describe("The default branch if empty."),
  job: optionalLine("The job", 200),
  build: optionalLine("The build", 200).describe("The CI service's id for the run."),
  attempt: z.coerce.number(ATTEMPT).int(ATTEMPT).min(0, ATTEMPT).max(100_000, ATTEMPT).default(1),
  url: optionalLine("The CI URL", 2000)
    .refine((url) => !url || /^https?:$/.test(URL.parse(url)?.protocol ?? ""), "The CI URL must be http or https.")
    .describe("The run's page on the CI service."),
  variant: optionalLine("The variant", 100).describe("For a matrix job, such as its OS. It gets its own history."),
  root: optionalLine("The root", 1000).describe("The checkout's folder, to strip from absolute paths."),
});

export type UploadDetails = z.input<typeof uploadDetails>;

/** The repositories that results can be about, the likeliest kind first. */
export async function resultRepositories(ctx: WorkspaceContext): Promise<Repository[]> {
  const all = await repositoriesOf(ctx);
  return uniqueBy([...all.filter(({ role }) => role === "code"), ...all], ({ name }) => name);
}

/** The only code repository. With none, the specs repository, or whichever there is. */
export const defaultRepository = ([first, second]: Repository[]): Repository | undefined =>
  second?.role === "code" ? undefined : first;

/** The names to choose among, or none if there is no doubt. */
export async function repositoryChoices(ctx: WorkspaceContext): Promise<string[]> {
  authorize(ctx, "read");
  const all = await resultRepositories(ctx);
  return defaultRepository(all) ? [] : all.filter(({ role }) => role === "code").map(({ name }) => name);
}

export async function chooseRepository(ctx: WorkspaceContext, name: string): Promise<Repository> {
  const all = await resultRepositories(ctx);
  const chosen = name ? all.find((one) => one.name.toLowerCase() === name.toLowerCase()) : defaultRepository(all);
  if (chosen) return chosen;
  const problem = name ? `This workspace has no repository "${name}".` : "Say which repository these results are for.";
  throw new ServiceError("invalid", `${problem} It has ${all.map((one) => one.name).join(", ") || "none"}.`);
}

/** As a run has it: empty for the default branch. */
export function branchIn({ defaultBranch }: Repository, branch: string): string {
  const name = branch.replace(/^refs\/heads\//, "");
  return name === defaultBranch ? "" : name;
}

const FULL_COMMIT_LENGTH = 40;

export async function identityOf(
  ctx: WorkspaceContext,
  { commit, branch, job, build, attempt, ...details }: z.output<typeof uploadDetails>,
  source: RunIdentity["source"],
): Promise<RunIdentity> {
  const repository = await chooseRepository(ctx, details.repository);
  const isShort = commit !== "" && commit.length < FULL_COMMIT_LENGTH;
  const expanded = isShort && (await expandCommit(mirrorOf(ctx, repository).gitDir, commit));
  return {
    source,
    repository: repository.name,
    commit: expanded || commit || null,
    branch: branchIn(repository, branch),
    job,
    build,
    attempt: attempt || 1,
  };
}

const SHORTEST_COMMIT = 7;

/** A short commit cannot be expanded until it is fetched. All runs of one commit keep the spelling that came first. */
export async function knownSpelling(
  tx: Transaction,
  ctx: WorkspaceContext,
  { repository, commit }: RunIdentity,
): Promise<string | null> {
  if (!commit) return null;
  const shorter = [...commit].map((_, length) => commit.slice(0, length)).slice(SHORTEST_COMMIT);
  const where = {
    workspaceId: ctx.workspace.id,
    repository,
    OR: [{ commit: { in: shorter } }, { commit: { startsWith: commit } }],
  };
  const [only, other] = await tx.run.groupBy({ by: ["commit"], where });
  return only && !other ? only.commit : commit;
}
