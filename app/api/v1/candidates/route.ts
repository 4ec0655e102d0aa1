import { z } from "zod";
import { apiRoute } from "@/app/_server/api/operation";
import { listQuery, pageOf, readPage } from "@/app/_server/api/paging";
import { KIND_LABELS } from "@/lib/engines/curation/labels";
import type { TestRef } from "@/lib/formats/ids";
import { workspaceUrl } from "@/lib/services/context";
import { listCandidates, listRefused } from "@/lib/services/suite/candidates";

const kind = z.enum(Object.keys(KIND_LABELS));
const status = z.enum(["proposed", "suggested", "refused", "rejected"]);
const test = z.object({ feature: z.string(), test_id: z.string() });
const candidate = z.object({
  fingerprint: z.string().describe("The same for as long as the evidence is."),
  url: z.url(),
  kind,
  status,
  tests: z.array(test).describe("What would go, or the test to relink."),
  keep: test.nullable(),
  reason: z.string(),
  refusal: z.object({ code: z.string(), remedy: z.string() }).nullable(),
});

const showTest = ({ feature, testId }: TestRef): z.input<typeof test> => ({ feature, test_id: testId });

export const GET = apiRoute(
  {
    id: "listCandidates",
    method: "GET",
    path: "/candidates",
    scopes: ["read"],
    summary: "List what the last scan found",
    query: listQuery({
      kind: kind.optional(),
      status: status.optional().describe("Without it, those that are proposed or suggested."),
    }),
    reply: pageOf(candidate),
  },
  (ctx, { query }) =>
    readPage(
      query,
      (table) => (query.status === "refused" ? listRefused : listCandidates)(ctx, table),
      (row) => ({
        ...row,
        url: `${workspaceUrl(ctx)}/candidates/${row.key}`,
        tests: row.subjects.map(showTest),
        keep: row.keep && showTest(row.keep),
        refusal: row.refusalCode ? { code: row.refusalCode, remedy: row.remedy ?? "" } : null,
      }),
    ),
);
