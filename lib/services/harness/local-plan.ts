import { realpath } from "node:fs/promises";
import { isAbsolute, posix, relative, resolve, sep } from "node:path";
import { findLocalCommit, type LocalCommit } from "@/lib/adapters/git/local";
import { listUncommitted } from "@/lib/adapters/git/uncommitted";
import { claimsOfItem } from "@/lib/engines/harness/claims";
import { evaluatePlan } from "@/lib/engines/harness/evaluate";
import type { Plan, PlanItem } from "@/lib/engines/harness/plan";
import { joinProof } from "@/lib/engines/proof/join";
import type { KillMatrix, Proof } from "@/lib/engines/proof/kills";
import type { Refusal } from "@/lib/engines/review/proposal";
import { ServiceError } from "../errors";
import { verifyClaims } from "../proposals/verify-claims";
import { studyTargets } from "./study";
import { isExclusion, matchTargets } from "./targets";

export interface LocalPlan extends Plan {
  commit: string;
  proof: Proof | null;
  /** Targets with changes in the working copy, which the plan has not seen. */
  uncommitted: string[];
  /** A removal that is refused has become a `keep`. */
  items: (PlanItem & { refusal: Refusal | null })[];
}

/** Targets start from the folder that was named, which may be inside the repository. */
async function inRepository(target: string, dir: string, local: LocalCommit): Promise<string> {
  if (!target.trim()) throw new ServiceError("invalid", "A target is empty. Give . for the whole repository.");
  if (isExclusion(target)) return `!${await inRepository(target.slice(1), dir, local)}`;
  const { folder, prefix } = local;
  const real = isAbsolute(target) && (await realpath(target).catch(() => null));
  const fromFolder = real ? relative(folder, real) : isAbsolute(target) ? relative(resolve(dir), target) : target;
  const path = posix.join(prefix, fromFolder.replaceAll(sep, "/"));
  if (/^\.\.(?:\/|$)/.test(path)) throw new ServiceError("invalid", `${target} is outside the repository.`);
  return path;
}

/** A plan for a repository on this machine, with no server, and so with no results to weigh. */
export async function planLocally(input: {
  repo: string;
  rev: string;
  targets: string[];
  matrix: KillMatrix | null;
}): Promise<LocalPlan> {
  const local = await findLocalCommit(input.repo, input.rev);
  const targets = await Promise.all(input.targets.map((target) => inRepository(target, input.repo, local)));
  const [{ plan, files }, changed] = await Promise.all([
    studyTargets({ ref: local.ref, targets, goal: "" }),
    input.rev === "HEAD" ? listUncommitted(local.folder) : [],
  ]);
  const uncommitted = matchTargets(targets, changed).matched;
  if (plan.question && files.length + plan.problems.length === 0) {
    const hint = uncommitted.length > 0 ? ` A plan is made from a commit, so commit ${uncommitted[0]} first.` : "";
    throw new ServiceError("invalid", plan.question + hint);
  }
  const proof = input.matrix && joinProof(input.matrix, files);
  const byPath = new Map(files.map((file) => [file.path, file]));
  const doubts = await verifyClaims({ ref: local.ref, byItem: plan.items.map(claimsOfItem) });
  const checked = plan.items.map((item, index) => ({ ...item, unverified: doubts[index] ?? undefined }));
  const { refusals } = evaluatePlan(checked, {
    fileAt: (path) => byPath.get(path),
    behaviours: plan.behaviours,
    proof,
  });
  const items = plan.items.map((item): LocalPlan["items"][number] => {
    const refusal = refusals.get(item.fingerprint) ?? null;
    if (!refusal || (item.action !== "delete" && item.action !== "consolidate")) return { ...item, refusal: null };
    return { ...item, action: "keep", reason: `${item.reason} Its removal is refused: ${refusal.reason}.`, refusal };
  });
  return { ...plan, items, proof, uncommitted, commit: local.ref.commit };
}
