import type { Diagnosis } from "@/lib/adapters/database/client";
import { groupBy } from "@/lib/engines/collections";
import { type Cause, causeLabel } from "@/lib/engines/diagnosis/causes";
import { type Finding, findingOf, talliesOf } from "@/lib/engines/diagnosis/phases";
import { currentId, type KnownTest } from "@/lib/engines/health/history";
import { authorize, type WorkspaceContext } from "../context";
import { knownTests } from "../results/catalogue";
import { matching, pagedList, sortedList, type TablePage, type TableQuery } from "../table";
import { latestCauses } from "./causes";
import type { DiagnosisStatus } from "./work";

export interface DiagnosisRow
  extends Pick<Diagnosis, "id" | "progress" | "error" | "commit" | "createdBy" | "createdAt"> {
  test: KnownTest;
  status: DiagnosisStatus;
  /** Once every phase has run. */
  finding: Finding | null;
  /** The one that a reviewer last picked for the test. */
  cause: Cause | null;
}

const SORT_KEYS: Record<string, (row: Omit<DiagnosisRow, "finding">) => string> = {
  test: ({ test }) => test.title,
  status: ({ status }) => status,
  cause: ({ cause }) => (cause ? causeLabel(cause) : ""),
  createdBy: ({ createdBy }) => createdBy,
  started: ({ createdAt }) => createdAt.toISOString(),
};

/** Newest first. Filters: `status` and `cause`. */
export async function listDiagnoses(ctx: WorkspaceContext, query: TableQuery): Promise<TablePage<DiagnosisRow>> {
  authorize(ctx, "read");
  const { status, cause: wanted } = query.filters;
  const stored = await ctx.db.diagnosis.findMany({
    where: { workspaceId: ctx.workspace.id, status },
    orderBy: { id: "desc" },
  });
  const [tests, causes, isMatch] = [await knownTests(ctx), await latestCauses(ctx), matching(query)];
  const matches = stored.flatMap((diagnosis) => {
    const test = tests[currentId(tests, diagnosis.test)];
    if (!test) return [];
    const cause = causes.get(test.id)?.cause ?? null;
    const text = [test.title, test.place?.file ?? test.file, ...test.suite, diagnosis.createdBy].join(" ");
    if ((wanted && cause !== wanted) || !isMatch(text.toLowerCase())) return [];
    return { ...diagnosis, status: diagnosis.status as DiagnosisStatus, test, cause };
  });

  const page = await pagedList(query, sortedList(matches, query, SORT_KEYS), (row) => row);
  const attempts = await ctx.db.diagnosisAttempt.findMany({
    where: { diagnosisId: { in: page.rows.map(({ id }) => id) }, isBisecting: false },
    select: { diagnosisId: true, phase: true, outcome: true },
  });
  const attemptsOf = groupBy(attempts, ({ diagnosisId }) => diagnosisId);
  const rows = page.rows.map((row) => ({
    ...row,
    finding: row.status === "done" || row.bisection ? findingOf(talliesOf(attemptsOf.get(row.id) ?? [])) : null,
  }));
  return { ...page, rows };
}
