import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@/lib/adapters/package-root";
import { withScratchFolder } from "@/lib/adapters/scratch";
import { GitRepository } from "@/testing/git-repository";
import { readFolder } from "./read-folder";
import type { Report } from "./report";

/** When the real pass started. */
export const PASS_START = "2026-04-24T20:21:46Z";

const RENAME = "proposed rename widgets-archive-old-variant → widgets-archive-id-soft-deleted";
const REFUSALS = [
  "refused dedup widgets-listing-default-slice-50-count → widgets-list-default-page-size-50 (last_test)",
  "refused retire_orphan widgets-metadata-has-last-updated (open_regression)",
];

interface ScanDocument {
  plans_scanned: number;
  problems: unknown[];
  candidates: {
    kind: string;
    status: string;
    retire: { test_id: string }[];
    keep: { test_id: string } | null;
    refusal: { code: string } | null;
  }[];
}

function runScan(folder: string, specs: string, format: "--json" | "--patch"): Buffer {
  const folders = ["--specs", join(folder, specs), "--orchestration", join(folder, "orchestration")];
  const cli = join(packageRoot(), "dist", "cli.js");
  return execFileSync(process.execPath, [cli, "scan", ...folders, "--now", PASS_START, format], { stdio: "pipe" });
}

function answerOn(folder: string, specs: string): { plans: number; problems: unknown[]; candidates: string[] } {
  const scan: ScanDocument = JSON.parse(runScan(folder, specs, "--json").toString());
  const candidates = scan.candidates.map(({ status, kind, retire, keep, refusal }) => {
    const tests = [...retire, ...(keep ? [keep] : [])].map(({ test_id }) => test_id).join(" → ");
    return `${status} ${kind} ${tests}${refusal ? ` (${refusal.code})` : ""}`;
  });
  return { plans: scan.plans_scanned, problems: scan.problems, candidates: candidates.sort() };
}

/** The id of the tree that git makes by applying the patch to `specs-before`. */
function treeAfterPatch(folder: string, patch: Buffer): Promise<string> {
  return withScratchFolder(async (scratch) => {
    const repository = new GitRepository(join(scratch, "specs"), false);
    repository.commit(readFolder(join(folder, "specs-before")));
    writeFileSync(join(scratch, "change.diff"), patch);
    repository.git("apply", "--index", join(scratch, "change.diff"));
    return repository.git("write-tree");
  });
}

export function reallyMergedTree(folder: string): Promise<string> {
  return treeAfterPatch(folder, readFileSync(join(folder, "merged.diff")));
}

export async function checkKnownAnswer(folder: string, report: Report): Promise<void> {
  await report.check("specfuse: scan of specs-before proposes the rename and refuses the other two", () => {
    assert.deepEqual(answerOn(folder, "specs-before"), { plans: 5, problems: [], candidates: [RENAME, ...REFUSALS] });
  });
  await report.check("specfuse: scan of specs-after has the two refusals and nothing else", () => {
    assert.deepEqual(answerOn(folder, "specs-after"), { plans: 7, problems: [], candidates: REFUSALS });
  });
  await report.check("specfuse: scan --patch, applied by git, gives the same tree as merged.diff", async () => {
    const patch = runScan(folder, "specs-before", "--patch");
    assert.equal(await treeAfterPatch(folder, patch), await reallyMergedTree(folder));
  });
}
