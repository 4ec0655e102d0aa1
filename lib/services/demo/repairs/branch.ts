import { type ImportedCommit, importCommits } from "@/lib/adapters/git/import";
import { git } from "@/lib/adapters/git/run";
import { SOURCES } from "../wallet/sources";
import { REPAIRS_REQUEST } from "./request";
import { FAULTY_REPAIRS } from "./service";

export const REPAIRS_BRANCH = "repair-reports";

/** Mends the wallet's open regression, which would end a cycle at its baseline. */
export const MENDED_REFUNDS = { "src/refunds.js": (SOURCES["src/refunds.js"] ?? "").replace("< 2", "<= 2") };

/** The branch brings its own request, which the form then offers. */
export async function pushRepairsBranch(gitDir: string, made: Pick<ImportedCommit, "author" | "date">): Promise<void> {
  const files = { ...FAULTY_REPAIRS, "repairs/qa-request.md": REPAIRS_REQUEST };
  await git(["branch", REPAIRS_BRANCH, "main"], { cwd: gitDir });
  await importCommits(gitDir, { branch: REPAIRS_BRANCH, isNew: false }, [
    { ...made, files: MENDED_REFUNDS, message: "Refund a ride of exactly two minutes" },
    { ...made, files, message: "Take reports of broken bikes" },
  ]);
}
