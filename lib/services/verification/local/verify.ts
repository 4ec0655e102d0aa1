import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { lockFolder } from "@/lib/adapters/database/folder-lock";
import { findLocalCommit } from "@/lib/adapters/git/local";
import { alteredAmong } from "@/lib/engines/verification/guards";
import { isFinished, newCycle } from "@/lib/engines/verification/machine";
import type { CycleState } from "@/lib/engines/verification/model";
import type { VerificationRequest } from "@/lib/formats/verification/model";
import { ServiceError } from "../../errors";
import { refuseNesting } from "../cycle/nesting";
import { runCycle } from "../cycle/run";
import { hasCommits, type LocalOptions, localHost } from "./host";
import { BUNDLE_FILE, CLONE_FOLDER, makeOutput, OWN_FOLDER, readSaved, setAside } from "./output";
import { baseOf, ownClone } from "./repository";
import { openUsersCopy, type UsersCopy } from "./users-copy";

export interface LocalCycle {
  state: CycleState;
  out: string;
  /** The phase that an interrupted cycle went on from. */
  resumedAt: CycleState["phase"] | null;
  /** Relative to `out`. Null if there is no commit to hand over. */
  bundle: string | null;
}

/** What was found no longer holds once the user has committed or edited. Where a commit was due, the guards decide. */
async function isStillTrue(copy: UsersCopy, { head, phase, branch, dirtyFiles }: CycleState): Promise<boolean> {
  if (branch !== copy.branch) return false;
  if (phase === "FIX" || phase === "ROLLBACK") return true;
  if (head !== (await copy.branchTip())) return false;
  return phase === "PRE-FLIGHT" || alteredAmong(dirtyFiles, (await copy.dirtyFiles?.()) ?? {}).length === 0;
}

/** Goes on with the unfinished cycle that the same command left, or else starts one. */
export async function verifyLocally(request: VerificationRequest, options: LocalOptions): Promise<LocalCycle> {
  refuseNesting();
  const { inPlace = false } = options;
  const { ref, folder } = await findLocalCommit(options.repo, options.rev);
  const base = await baseOf(ref, options.base);
  const subject = inPlace ? ["in place", options.base] : [ref.commit, base];
  const key = createHash("sha256")
    .update(JSON.stringify([ref.gitDir, subject, request]))
    .digest("hex")
    .slice(0, 12);
  const copy = inPlace ? await openUsersCopy(folder, ref.gitDir, options.out) : null;
  if (copy && (await copy.branchTip()) !== ref.commit)
    throw new ServiceError("invalid", `--in-place verifies what is checked out, and that is not ${options.rev}.`);

  const out = await makeOutput(options.out, key);
  const unlock = await lockFolder(join(out, OWN_FOLDER), `Another verification is running, with its output in ${out}.`);
  try {
    const saved = await readSaved(out);
    const isOpen = saved?.key === key && !isFinished(saved.state) && (!copy || (await isStillTrue(copy, saved.state)));
    if (!isOpen) await setAside(out, saved?.state);
    const branch = copy?.branch ?? `winnow/verify-${key}`;
    const first = isOpen ? saved.state : newCycle({ request, base, head: ref.commit, branch }, new Date());
    const holder = copy ?? (await ownClone(ref, join(out, CLONE_FOLDER), branch));
    const host = localHost({ out, key, name: basename(folder), holder, copy }, options);
    await host.save(first);
    const state = await runCycle(host, first);
    return {
      state,
      out,
      resumedAt: isOpen ? first.phase : null,
      bundle: !copy && hasCommits(state) ? BUNDLE_FILE : null,
    };
  } finally {
    await unlock();
  }
}
