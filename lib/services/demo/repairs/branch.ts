import { type ImportedCommit, importCommits } from "@/lib/adapters/git/import";
import { git } from "@/lib/adapters/git/run";
import { REPAIRS_REQUEST } from "./request";
import { FAULTY_REPAIRS } from "./service";

export const REPAIRS_BRANCH = "repair-reports";

/** The branch brings its own request, which the form then offers. */
export async function pushRepairsBranch(gitDir: string, made: Pick<ImportedCommit, "author" | "date">): Promise<void> {
  const files = { ...FAULTY_REPAIRS, "repairs/qa-request.md": REPAIRS_REQUEST };
  await git(["branch", REPAIRS_BRANCH, "main"], { cwd: gitDir });
  await importCommits(gitDir, { branch: REPAIRS_BRANCH, isNew: false }, [
    { ...made, files, message: "Take reports of broken bikes" },
  ]);
}
