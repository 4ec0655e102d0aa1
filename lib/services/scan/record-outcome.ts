import { isDeepStrictEqual } from "node:util";
import { fromJson, type Transaction, toJson } from "@/lib/adapters/database/client";
import { plural } from "@/lib/formats/text";
import { recordActivity } from "../activity/record";
import type { WorkspaceContext } from "../context";
import type { ScanSummary } from "./request-scan";

/** A scan that found what the last one did leaves no trace, so the scans that remain are the suite's history. */
export async function recordOutcome(
  tx: Transaction,
  ctx: WorkspaceContext,
  scanId: string,
  summary: ScanSummary,
): Promise<void> {
  const workspaceId = ctx.workspace.id;
  const [previous, older] = await tx.scan.findMany({
    where: { workspaceId, status: "done" },
    orderBy: { id: "desc" },
    take: 2,
  });
  const findingsOf = ({ durationMs: _, commits: __, ...findings }: ScanSummary): object => findings;
  const isSameAs = (scan: typeof previous): boolean =>
    !!scan && isDeepStrictEqual(findingsOf(fromJson(scan.summary)), findingsOf(summary));

  const repeats = isSameAs(previous) && isSameAs(older) ? [{ id: previous?.id }] : [];
  await tx.scan.deleteMany({
    where: { workspaceId, OR: [{ status: { in: ["failed", "cancelled"] }, id: { not: scanId } }, ...repeats] },
  });
  await tx.scan.update({
    where: { id: scanId },
    data: { status: "done", progress: null, summary: toJson(summary), finishedAt: ctx.now() },
  });
  if (isSameAs(previous)) return;
  const found = `${plural(summary.candidates, "candidate")}, ${summary.refused} refused, ${plural(summary.problems, "problem")}`;
  const text = summary.commits.specs
    ? `Scanned ${plural(summary.plans, "plan")}: ${found}`
    : `Scanned the repositories: ${plural(summary.problems, "problem")}`;
  await recordActivity(tx, ctx, { action: "scan.finished", summary: text, detail: summary });
}
