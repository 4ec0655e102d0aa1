import { fingerprint } from "@/lib/engines/fingerprint";
import { shortCommit } from "@/lib/formats/ids";
import { recordActivity } from "../activity/record";
import { authorize, type WorkspaceContext } from "../context";
import { ServiceError } from "../errors";
import { queueCodeScan } from "../harness/scan/due";
import { type IncomingFile, readFiles } from "../intake/read-files";
import { refreshOpenProposals } from "../proposals/refresh";
import { type AtCommit, requireCommit } from "../workspaces/require-commit";
import { saveRun } from "./store";

export interface ReportImport extends AtCommit {
  /** In the mutation-testing schema: plain, gzipped, or alone in a zip. */
  file: IncomingFile;
  proposalNumber?: number;
}

/** Stores the report's kills for the commit that it was made from, and returns the run's id. */
export async function importMutationReport(
  ctx: WorkspaceContext,
  { file, proposalNumber, ...at }: ReportImport,
): Promise<string> {
  authorize(ctx, "review");
  const repository = at.repository.name;
  const ref = await requireCommit(ctx, at);
  const readings = await readFiles(ctx, [file], { root: "", repository, variant: "" });
  const refuse = (reason: string): ServiceError => new ServiceError("invalid", `${readings[0]?.fileName}: ${reason}`);
  const [reading, another] = readings.filter((one) => "report" in one).filter(({ kills }) => kills);
  if (another) throw refuse("The zip holds several mutation reports. Import them one at a time.");
  if (!reading?.kills) {
    const unread = readings.find((one) => "reason" in one);
    throw refuse(unread?.reason ?? "It is a report of another kind, and not one in the mutation-testing schema.");
  }
  if ("refusal" in reading.kills) throw refuse(reading.kills.refusal);
  const outcome = await ctx.engines.run("placeReport", { ref, report: reading.kills });
  if ("refusal" in outcome) throw refuse(outcome.refusal);

  const { commit } = ref;
  const id = await ctx.db.$transaction(async (tx) => {
    const summary = `Imported a mutation report for commit ${shortCommit(commit)} of ${repository}`;
    await recordActivity(tx, ctx, { action: "mutation.imported", summary, proposalNumber });
    const key = fingerprint("import", commit, reading.digest);
    return saveRun(tx, ctx, { ...outcome, repository, commit, key, proposalNumber, source: "import", status: "done" });
  });
  await queueCodeScan(ctx, ctx.workspace);
  await refreshOpenProposals(ctx);
  return id;
}
