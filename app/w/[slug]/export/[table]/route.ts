import { Readable } from "node:stream";
import { sessionRoute } from "@/app/_server/routes";
import { exportTable } from "@/lib/services/export";
import { readTableQuery } from "@/lib/services/table";

export const GET = sessionRoute<{ slug: string; table: string }>(async (ctx, request, { table }) => {
  const chunks = exportTable(ctx, table, readTableQuery(Object.fromEntries(new URL(request.url).searchParams)));
  const headers = {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${ctx.workspace.slug}-${table}.csv"`,
  };
  return new Response(Readable.toWeb(Readable.from(chunks, { objectMode: false })) as ReadableStream, { headers });
});
