import { sessionRoute } from "@/app/_server/routes";
import { exportReport } from "@/lib/services/verification/report";

export const GET = sessionRoute<{ slug: string; number: string }>(async (ctx, _request, { number }) => {
  const headers = {
    "content-type": "text/markdown; charset=utf-8",
    "content-disposition": 'attachment; filename="verification-report.md"',
  };
  return new Response(await exportReport(ctx, number), { headers });
});
